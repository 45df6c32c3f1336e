#include <tenon/kernel.h>

#include <pthread.h>

/* Counts the visits to each index, spends `rounds` steps there, and notes which thread came. */
TN_KERNEL(visit,
          (int64_t n, int64_t rounds, TN_GLOBAL int32_t *visits, TN_GLOBAL uint64_t *threads))
{
    TN_FOR(i, n) {
        for (volatile int64_t round = 0; round < rounds; ++round)
            continue;
        ++visits[i];
        threads[i] = (uint64_t)pthread_self();
    }
}

TN_KERNEL(total, (int64_t n, TN_GLOBAL const float *x, TN_RESULT(float) result))
{
    float sum = 0;
    TN_FOR(i, n)
        sum += x[i];
    tn_reduce_sum(result, sum);
}

TN_KERNEL(divide, (int64_t n, float divisor, TN_GLOBAL float *x))
{
    TN_FOR(i, n)
        x[i] /= divisor;
}
