/* Reporting a failed system call, with advice that fits its cause. */
#ifndef CPU_SYSTEM_ERROR_H
#define CPU_SYSTEM_ERROR_H

#include <tenon/plugin.h>

#include <errno.h>
#include <string.h>

/* Fails with "cannot WHAT WHERE: CAUSE". Running out of descriptors or memory says nothing of the
 * file, and is TENON_ERROR_OUT_OF_MEMORY; any other cause gives `status`. */
static inline tenon_status cpu_fail_system(tenon_status status, int cause, const char *what,
                                           const char *where)
{
    const char *advice = "";
    if (cause == EMFILE)
        advice = "\nclose some files, or raise the limit with \"ulimit -n\"";
    else if (cause == ENOSPC || cause == EDQUOT)
        advice = "\nset TMPDIR to a folder with room";
    if (cause == EMFILE || cause == ENFILE || cause == ENOMEM)
        status = TENON_ERROR_OUT_OF_MEMORY;
    return TENON_FAIL(status, "cannot %s %s: %s%s", what, where, strerror(cause), advice);
}

#endif
