#include <tenon/kernel.h>

/* Copies `from` to `to`, but only after a long computation that it cannot skip. */
TN_KERNEL(copy_late, (int64_t count, int64_t rounds, uint64_t zero, TN_GLOBAL const int64_t *from,
                      TN_GLOBAL int64_t *to))
{
    TN_FOR(i, count) {
        uint64_t noise = (uint64_t)i;
        for (int64_t round = 0; round < rounds; ++round)
            noise = (noise ^ noise >> 29) * 0x9e3779b97f4a7c15 + 1;
        to[i] = from[i + (int64_t)(noise & zero)];
    }
}
