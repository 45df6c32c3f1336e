/* Sound kernels, which memory.c and streams.c misuse from the host. */
#include "host.h"
#include "case.h"

TN_KERNEL(move, (int64_t first, int64_t n, TN_GLOBAL const double *from, TN_GLOBAL double *to))
{
    TN_FOR(i, unseen(n)) to[i] = from[first + i];
}

TN_KERNEL(set_strided, (int64_t first, int64_t stride, int64_t n, TN_GLOBAL double *to))
{
    TN_FOR(i, unseen(n)) to[first + i * stride] = 1;
}

TN_KERNEL(count, (int64_t n, TN_GLOBAL double *to))
{
    TN_FOR(i, n) tn_atomic_add(&to[0], 1.0);
}

TN_KERNEL(sum, (int64_t n, TN_GLOBAL const double *from, TN_RESULT(double) result))
{
    double total = 0;
    TN_FOR(i, n) total += from[i];
    tn_reduce_sum(result, total);
}

TN_KERNEL(distance, (TN_GLOBAL const double *a, TN_GLOBAL const double *b, TN_RESULT(int64_t) result))
{
    int64_t elements = 0;
    TN_FOR(i, 1) elements += b - a;
    tn_reduce_sum(result, elements);
}

TN_KERNEL(set_members, (int64_t n, int32_t sets_flag, TN_GLOBAL sample *to))
{
    TN_FOR(i, n) {
        to[i].value = 1;
        if (sets_flag)
            to[i].flag = 1;
    }
}

TN_KERNEL(move_samples, (int64_t n, TN_GLOBAL const sample *from, TN_GLOBAL sample *to))
{
    TN_FOR(i, n) to[i] = from[i];
}
