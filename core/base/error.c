#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The message is a fixed thread-local buffer, so reporting that memory ran out needs none, and a
 * thread that exits leaves nothing to free. */
enum {
    MESSAGE_BYTES = 16384
};
static _Thread_local char message[MESSAGE_BYTES];

void tenon_error_set(const char *format, ...)
{
    static const char cut[] = "\n[the rest is cut]";
    char draft[MESSAGE_BYTES];
    va_list args;
    va_start(args, format);
    const int length = vsnprintf(draft, sizeof draft, format, args);
    va_end(args);
    if (length < 0)
        snprintf(draft, sizeof draft, "%s", format);
    if (length >= MESSAGE_BYTES)
        memcpy(draft + sizeof draft - sizeof cut, cut, sizeof cut);
    memcpy(message, draft, strlen(draft) + 1);
}

const char *tenon_last_error(void)
{
    return message;
}

const char *tenon_status_name(tenon_status status)
{
#define NAMED(status) [status] = #status
    static const char *const names[] = {
        NAMED(TENON_OK),
        NAMED(TENON_ERROR_INVALID_ARGUMENT),
        NAMED(TENON_ERROR_STALE_HANDLE),
        NAMED(TENON_ERROR_NOT_FOUND),
        NAMED(TENON_ERROR_NO_DEVICE),
        NAMED(TENON_ERROR_ARCH_MISMATCH),
        NAMED(TENON_ERROR_ARCH_CONFLICT),
        NAMED(TENON_ERROR_BAD_PLUGIN),
        NAMED(TENON_ERROR_VERSION),
        NAMED(TENON_ERROR_SIGNATURE),
        NAMED(TENON_ERROR_COMPILE),
        NAMED(TENON_ERROR_OUT_OF_MEMORY),
        NAMED(TENON_ERROR_UNSUPPORTED),
        NAMED(TENON_ERROR_DRIVER),
        NAMED(TENON_ERROR_DEVICE_FAULT),
        NAMED(TENON_ERROR_FORKED),
        NAMED(TENON_ERROR_IO),
        NAMED(TENON_ERROR_RECORDING),
        NAMED(TENON_ERROR_PEER),
    };
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "an unknown status";
}

const char *tenon_version(void)
{
    return TN_STRING(TENON_VERSION_MAJOR) "." TN_STRING(TENON_VERSION_MINOR) "." TN_STRING(
        TENON_VERSION_PATCH);
}
