#include <tenon/kernel.h>

/* y[i] is the sum of x[i] to x[i + width - 1]. A group reads its part of x once. */
TN_KERNEL(window_sums, (int64_t n, int32_t width, TN_GLOBAL const float *x, TN_GLOBAL float *y))
{
    TN_SHARED float tile[256 + width - 1];
    TN_GROUPS(g, (n + 255) / 256) {
        const int64_t first = 256 * g, count = tn_min(256, n - first);
        TN_ITEMS(i, count + width - 1)
            tile[i] = x[first + i];
        tn_barrier();
        TN_ITEMS(i, count) {
            float sum = 0;
            for (int32_t k = 0; k < width; ++k)
                sum += tile[i + k];
            y[first + i] = sum;
        }
    }
}
