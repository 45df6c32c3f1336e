#include <tenon/kernel.h>

TN_KERNEL(replaced, (int64_t n, TN_GLOBAL float *work, TN_GLOBAL float *y))
{
    (void)work;
    TN_FOR(i, n)
        y[i] = 1;
}
