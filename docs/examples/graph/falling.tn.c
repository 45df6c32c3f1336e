#include <tenon/kernel.h>

TN_KERNEL(advance, (int64_t n, float dt, TN_GLOBAL const float *rate, TN_GLOBAL float *value))
{
    TN_FOR(i, n)
        value[i] += dt * rate[i];
}
