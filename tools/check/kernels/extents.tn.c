#include "shared.h"

#ifdef TN_TRANSLATED_

TN_KERNEL(extent_inferred, (int64_t n, TN_GLOBAL int32_t *x))
{
    TN_FOR(i, n)
        x[i] = 1;
}

TN_KERNEL(extent_declared, (int32_t nx, int32_t ny, TN_GLOBAL int32_t *x))
{
    TN_REQUIRE(tn_count(x) >= nx * ny);
    TN_FOR(i, nx * ny + 1) {
        if (i > 0)
            x[i - 1] = 1;
    }
}

#endif
