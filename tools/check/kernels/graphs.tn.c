/* Steps that do not commute, and that read what other threads wrote. */
#include <tenon/kernel.h>

TN_KERNEL(graph_mix, (int64_t n, uint32_t salt, TN_GLOBAL const uint32_t *x, TN_GLOBAL uint32_t *y))
{
    TN_FOR(i, n)
        y[i] = 3 * y[i] + x[n - 1 - i] + salt;
}

/* A compiler may read x through a cache that is not coherent, and as early as it likes. */
TN_KERNEL(graph_mix_restrict, (int64_t n, uint32_t salt, TN_GLOBAL const uint32_t *TN_RESTRICT x,
                               TN_GLOBAL uint32_t *TN_RESTRICT y))
{
    TN_FOR(i, n)
        y[i] = 3 * y[i] + x[n - 1 - i] + salt;
}

/* Reads memory before its loop. */
TN_KERNEL(graph_mix_eager,
          (int64_t n, uint32_t salt, TN_GLOBAL const uint32_t *x, TN_GLOBAL uint32_t *y))
{
    const uint32_t first = x[0];
    TN_FOR(i, n)
        y[i] = 3 * y[i] + x[n - 1 - i] + salt + first;
}

TN_KERNEL(graph_total, (int64_t n, TN_GLOBAL const uint32_t *x, TN_RESULT(uint32_t) total))
{
    uint32_t sum = 0;
    TN_FOR(i, n)
        sum += x[i];
    tn_reduce_sum(total, sum);
}
