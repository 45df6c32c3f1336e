#include "point.h"

TN_KERNEL(add, (int64_t n, int32_t amount, TN_GLOBAL const int32_t *x, TN_GLOBAL int32_t *y))
{
    TN_FOR(i, n)
        y[i] = x[i] + amount;
}

TN_KERNEL(nudge, (int8_t amount, float factor, point by, TN_GLOBAL int32_t *y))
{
    TN_FOR(i, 1)
        y[i] += amount + (int32_t)(factor * by.x) + by.y[99];
}

TN_KERNEL(total, (int64_t n, TN_GLOBAL const int32_t *x, TN_RESULT(int32_t) result))
{
    int32_t sum = 0;
    TN_FOR(i, n)
        sum += x[i];
    tn_reduce_sum(result, sum);
}

/* These read memory before their loops; the second says so. */
TN_KERNEL(eager, (int64_t n, TN_GLOBAL const int32_t *x, TN_GLOBAL int32_t *y))
{
    const int32_t first = x[0];
    TN_FOR(i, n)
        y[i] = first;
}

TN_KERNEL(patient, (int64_t n, TN_GLOBAL const int32_t *x, TN_GLOBAL int32_t *y))
{
    tn_await_inputs();
    const int32_t first = x[0];
    TN_FOR(i, n)
        y[i] = first;
}
