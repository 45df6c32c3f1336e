/* A kernel of Tenon 1.0 may have given its own meanings to names that the dialect has gained.
 * launch: items
 * gives: 14 */
#include <tenon/kernel.h>

#ifndef TN_UNROLL
#define TN_UNROLL 3
#endif

typedef int tn_random;

TN_FN float tn_rsqrt(float a, float b)
{
    return a + b;
}

TN_KERNEL(k, (int64_t n, TN_GLOBAL double *y))
{
    TN_FOR(i, n) {
        tn_random tn_load4 = 4, TN_UNROLL_BY;
        TN_UNROLL_BY = 4;
        y[i] = tn_rsqrt(1, 2) + tn_load4 + TN_UNROLL + TN_UNROLL_BY;
    }
}
