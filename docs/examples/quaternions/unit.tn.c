#include <tenon/kernel.h>

/* Scales each run of four floats to a length of 1. */
TN_KERNEL(normalise, (int64_t n, TN_GLOBAL float *x))
{
    TN_FOR(i, n) {
        float v[4], squares = 0;
        tn_load4(v, x + 4 * i);
        TN_UNROLL
        for (int k = 0; k < 4; ++k)
            squares += v[k] * v[k];
        const float scale = tn_rsqrt(squares);
        TN_UNROLL
        for (int k = 0; k < 4; ++k)
            v[k] *= scale;
        tn_store4(x + 4 * i, v);
    }
}
