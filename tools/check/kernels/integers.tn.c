#include "shared.h"

/* Gives four answers about each value, once it is widened to 64 bits. */
TN_KERNEL(widen_integers, (int64_t n, TN_GLOBAL const int32_t *values, TN_GLOBAL int64_t *answers))
{
    TN_FOR(i, n) {
        const int64_t wide = values[i];
        answers[4 * i] = wide < 0;
        answers[4 * i + 1] = wide >= -7;
        answers[4 * i + 2] = wide * 3 / 7;
        answers[4 * i + 3] = (int64_t)((uint64_t)wide >> 33);
    }
}
