/* Short names for returning failures. TENON_FAIL and tenon_log are in <tenon/plugin.h>, and the
 * helper that keeps a first failure is in <tenon/failure.h>, since plugins use them too. */
#ifndef CORE_BASE_ERROR_H
#define CORE_BASE_ERROR_H

#include <tenon/failure.h>
#include <tenon/plugin.h>

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define TRY TENON_TRY
#define REFUSE TENON_REFUSE
#define FAIL_NO_MEMORY() TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "the host is out of memory")

/* Returns a refusal that names the argument, if it is null. */
#define REQUIRE(pointer)                                             \
    do {                                                             \
        if (UNLIKELY(!(pointer)))                                    \
            return REFUSE("%s: \"%s\" is null", __func__, #pointer); \
    } while (0)

#endif
