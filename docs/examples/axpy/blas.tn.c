#include <tenon/kernel.h>

#if TN_HAS_FP64
TN_KERNEL(axpy, (int64_t n, double a, TN_GLOBAL const double *x, TN_GLOBAL double *y))
{
    TN_FOR(i, n)
        y[i] += a * x[i];
}
#endif
