#include <tenon/kernel.h>

TN_KERNEL(rotate, (int64_t n, tn_c128 factor, TN_GLOBAL tn_c128 *z))
{
    TN_FOR(i, n)
        z[i] = tn_mul(factor, z[i]);
}
