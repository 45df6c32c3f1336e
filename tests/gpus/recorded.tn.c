/* Kernels whose launches the fake drivers record. */
#include <tenon/kernel.h>

/* Padding follows the first parameter and the last. */
TN_KERNEL(mixed, (int8_t small, int64_t n, TN_GLOBAL double *y, float last))
{
    TN_FOR(i, n)
        y[i] = small + last;
}
