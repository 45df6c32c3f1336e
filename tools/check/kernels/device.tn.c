#include "shared.h"

#define MARKER(name)                            \
    TN_KERNEL(name, (TN_GLOBAL int32_t * mark)) \
    {                                           \
        TN_FOR(i, 1)                            \
            mark[i] = 1;                        \
    }

#if TN_HAS_FP64
MARKER(has_fp64)
#endif
#if TN_HAS_ATOMIC64
MARKER(has_atomic64)
#endif
