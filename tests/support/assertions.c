#include "support/support.h"

#include <string.h>

void support_assert_ok(tenon_status found, const char *call, const char *file, int line)
{
    if (found == TENON_OK)
        return;
    print_error("%s\ngave %s: %s\n", call, tenon_status_name(found), tenon_last_error());
    _fail(file, line);
}

void support_assert_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part))
        return;
    print_error("\"%s\" is not in:\n%s\n", part, text);
    _fail(file, line);
}

void support_assert_fails(tenon_status found, tenon_status expected, const char *call,
                          const char *file, int line, ...)
{
    if (found != expected) {
        print_error("%s\ngave %s, not %s: %s\n", call, tenon_status_name(found),
                    tenon_status_name(expected), found == TENON_OK ? "" : tenon_last_error());
        _fail(file, line);
    }
    va_list parts;
    va_start(parts, line);
    for (const char *part; (part = va_arg(parts, const char *));)
        support_assert_contains(tenon_last_error(), part, file, line);
    va_end(parts);
}
