#include <tenon/kernel.h>

#define ECHO(type)                                               \
    TN_KERNEL(echo_##type, (type value, TN_RESULT(type) result)) \
    {                                                            \
        TN_REDUCE(result, value, first_##type)                   \
            tn_result_set(result, value);                        \
    }
#define FIRST(type)                         \
    TN_FN type first_##type(type a, type b) \
    {                                       \
        (void)b;                            \
        return a;                           \
    }                                       \
    ECHO(type)

FIRST(int32_t)
FIRST(int64_t)
FIRST(float)
FIRST(double)
FIRST(tn_c64)
FIRST(tn_c128)
