/* Kernels that show the host what they were given. */
#include "structs.h"

#define STORE(type)                                             \
    TN_KERNEL(store_##type, (type value, TN_GLOBAL type * out)) \
    {                                                           \
        TN_FOR(i, 1)                                            \
            out[i] = value;                                     \
    }

STORE(int8_t)
STORE(uint8_t)
STORE(int32_t)
STORE(int64_t)
STORE(uint64_t)
STORE(float)
STORE(tn_c64)
STORE(sample)

TN_KERNEL(nothing, (int32_t unused))
{
    (void)unused;
}

TN_KERNEL(add, (int64_t n, TN_GLOBAL const int32_t *TN_RESTRICT x, TN_GLOBAL int32_t *y))
{
    TN_FOR(i, n)
        y[i] += x[i];
}

TN_KERNEL(visit, (int64_t n, TN_GLOBAL int32_t *visits))
{
    TN_FOR(i, n)
        visits[i] += 1;
}

TN_KERNEL(visit_box, (int64_t ni, int64_t nj, TN_GLOBAL uint8_t *visits))
{
    TN_FOR_2D(i, j, ni, nj)
        visits[j * ni + i] += 1;
}

TN_KERNEL(visit_groups, (int64_t n, int64_t m, TN_GLOBAL uint8_t *visits))
{
    TN_GROUPS(g, n) {
        TN_ITEMS(i, m)
            visits[g * m + i] += 1;
    }
}

TN_KERNEL(sum_indices, (int64_t n, TN_RESULT(uint64_t) sum, TN_RESULT(uint64_t) count))
{
    uint64_t total = 0, visits = 0;
    TN_FOR(i, n) {
        total += (uint64_t)i;
        visits += 1;
    }
    tn_reduce_sum(sum, total);
    tn_reduce_sum(count, visits);
}

TN_KERNEL(forgetful, (TN_RESULT(int32_t) answer))
{
    (void)answer;
}

/* Sets `sure` always, and `moody` only if it is willing. */
TN_KERNEL(fickle, (int32_t is_willing, TN_RESULT(int64_t) sure, TN_RESULT(int64_t) moody))
{
    int64_t count = 0;
    TN_FOR(i, 100)
        count += 1;
    TN_REDUCE(sure, count, tn_add) {
        tn_result_set(sure, count);
        if (is_willing)
            tn_result_set(moody, count + 1);
    }
}

/* Takes a while, then writes: work that is still running when the host has moved on. */
TN_KERNEL(slowly_store, (int64_t steps, uint32_t value, TN_GLOBAL uint32_t *out))
{
    TN_FOR(i, 1) {
        uint32_t state = 1;
        for (int64_t step = 0; step < steps; ++step)
            state = (state ^ state >> 7) * 69069U + 1;
        out[i] = state == 0 ? value + 1 : value;
    }
}

#if TN_HAS_FP64
STORE(double)
STORE(tn_c128)

TN_KERNEL(after_a_byte, (int8_t sign, tn_c128 z, int8_t step, TN_GLOBAL tn_c128 *out))
{
    TN_FOR(i, 1) {
        out[i].re += sign * z.re;
        out[i].im += step * z.im;
    }
}
#endif
