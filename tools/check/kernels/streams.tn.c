#include "shared.h"

/* Steps do not commute, and the time they take grows with `rounds`. */
TN_KERNEL(advance, (int64_t n, int32_t rounds, uint32_t salt, TN_GLOBAL const uint32_t *from,
                    TN_GLOBAL uint32_t *to))
{
    TN_FOR(i, n) {
        uint32_t state = from[i];
        for (int32_t round = 0; round < rounds; ++round)
            state = (state ^ state >> 15) * 2654435761U + salt;
        to[i] = state;
    }
}
