#include <tenon/kernel.h>

TN_KERNEL(overridden, (int64_t n, int32_t factor, TN_GLOBAL int32_t *x))
{
    TN_FOR(i, n)
        x[i] = -factor;
}

TN_KERNEL(kept, (int64_t n, TN_GLOBAL int32_t *x))
{
    TN_FOR(i, n)
        x[i] += 1;
}
