/* Failing. TENON_FAIL and tenon_log come from plugin.h, since backends use them too. */
#ifndef CORE_BASE_ERROR_H
#define CORE_BASE_ERROR_H

#include <tenon/plugin.h>

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define TRY TENON_TRY
#define REFUSE TENON_REFUSE
#define FAIL_NO_MEMORY() TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "the host is out of memory")

/* Refuses a null argument by its name. */
#define REQUIRE(pointer)                                             \
    do {                                                             \
        if (UNLIKELY(!(pointer)))                                    \
            return REFUSE("%s: \"%s\" is null", __func__, #pointer); \
    } while (0)

/* For clean-up that goes on after a failure, and must still report that one. All zero is none. */
typedef struct first_failure {
    tenon_status status;
    char *message;
} first_failure;

void first_failure_note(first_failure *first, tenon_status status);

/* Restores the first failure's message, and gives its status. */
tenon_status first_failure_end(first_failure *first);

#endif
