#include "base/environment.h"

#include <tenon/plugin.h>

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

void tenon_log(const char *format, ...)
{
    if (!environment_is_on("TENON_LOG"))
        return;
    char line[4096];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    /* One call, so that lines of different threads do not mix. */
    fprintf(stderr, "tenon[%ld]: %s\n", (long)getpid(), line);
}
