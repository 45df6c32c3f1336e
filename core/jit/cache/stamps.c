#include "jit/cache/stamps.h"

#include "base/error.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct stamp {
    char string[PATH_MAX + 64];
} stamp;

static void take_stamp(const char *path, stamp *taken)
{
    struct stat file;
    if (stat(path, &file) != 0)
        file = (struct stat){.st_size = -1};
    snprintf(taken->string, sizeof taken->string, "%lld %lld.%ld\n%s", (long long)file.st_size,
             (long long)file.st_mtim.tv_sec, (long)file.st_mtim.tv_nsec, path);
}

void stamps_add(text *stamps, const char *path)
{
    stamp now;
    take_stamp(path, &now);
    const size_t size = strlen(now.string) + 1;
    if (!memmem(text_string(stamps), stamps->length, now.string, size))
        text_append(stamps, now.string, size);
}

tenon_status stamps_check(span stamps)
{
    const char *const end = stamps.start + stamps.length;
    for (const char *then = stamps.start; then < end; then += strlen(then) + 1) {
        const char *newline = strchr(then, '\n');
        const char *path = newline ? newline + 1 : "";
        stamp now;
        take_stamp(path, &now);
        if (strcmp(now.string, then) != 0)
            return TENON_FAIL(TENON_ERROR_IO, "%s has changed", path);
    }
    return TENON_OK;
}
