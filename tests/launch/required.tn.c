/* requirements.c names lines of this file. */
#include <tenon/kernel.h>

TN_KERNEL(axpy, (int64_t n, float a, TN_GLOBAL const float *x, TN_GLOBAL float *y))
{
    TN_FOR(i, n)
        y[i] += a * x[i];
}

TN_KERNEL(total, (TN_RESULT(float) sum, int32_t nx, int32_t ny, TN_GLOBAL const float *u))
{
    TN_REQUIRE(tn_count(u) >= nx * ny);
    float part = 0;
    TN_FOR(i, (int64_t)nx * ny)
        part += i % 2 ? u[i] : 0;
    tn_reduce_sum(sum, part);
}

TN_KERNEL(replaced, (int64_t n, TN_GLOBAL float *work, TN_GLOBAL float *y))
{
    TN_REQUIRE(tn_count(y) >= n);
    TN_FOR(i, n)
        y[i] = work[i] = 1;
}
