/* Kernels whose arguments decide whether their variants may run. */
#include "shared.h"

TN_KERNEL(interior, (sheet s, TN_GLOBAL int32_t *y))
{
    TN_FOR_2D(i, j, s.size[0] - 2 * s.margin, s.size[1] - 2 * s.margin)
        y[(j + s.margin) * s.size[0] + i + s.margin] += change(0, i, j, 0);
}

TN_KERNEL(counted, (TN_GLOBAL const int32_t *count, TN_GLOBAL int32_t *y))
{
    TN_FOR(i, *count)
        y[i] += change(0, i, 0, 0);
}

/* It gives 2 if what it reads is what it has just written. */
TN_KERNEL(aliased, (int64_t n, int64_t shift, TN_GLOBAL const int32_t *x, TN_GLOBAL int32_t *y))
{
    TN_FOR(i, n) {
        y[2 * i] = 1;
        y[2 * i] += x[2 * i + shift];
    }
}

/* Its extent is small, though the arguments that make it need not be. */
TN_KERNEL(window, (int64_t first, int64_t last, TN_GLOBAL int32_t *y))
{
    TN_FOR(i, last - first)
        y[i] += (int32_t)((first + i) % 1000003);
}

TN_KERNEL(window_sum, (int64_t first, int64_t last, int64_t height, TN_RESULT(int64_t) total))
{
    int64_t sum = 0;
    TN_FOR_2D(i, j, last - first, height)
        sum += first + i + j * (last - first);
    tn_reduce_sum(total, sum);
}

TN_KERNEL(stamp, (int64_t side, int64_t at, TN_GLOBAL uint8_t *y))
{
    TN_FOR_2D(i, j, side, side)
        y[at + j * side + i] = (uint8_t)(1 + j * side + i);
}

TN_KERNEL(line_sum, (int64_t n, TN_GLOBAL const int32_t *x, TN_RESULT(int64_t) total,
                     TN_RESULT(int32_t) largest))
{
    int64_t sum = 0;
    int32_t most = INT32_MIN;
    TN_FOR(i, n) {
        sum += x[i];
        most = tn_max(most, x[i]);
    }
    tn_reduce_sum(total, sum);
    tn_reduce_max(largest, most);
}

TN_KERNEL(tiled_sum, (int64_t n, TN_GLOBAL const int32_t *x, TN_RESULT(int64_t) total))
{
    int64_t sum = 0;
    TN_GROUPS(g, (n + 299) / 300) {
        TN_ITEMS(i, tn_min(300, n - 300 * g))
            sum += x[300 * g + i];
    }
    tn_reduce_sum(total, sum);
}
