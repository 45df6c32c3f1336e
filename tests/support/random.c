/* SplitMix64. */
#include "support/support.h"

uint64_t support_random(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

double support_uniform(uint64_t *seed)
{
    return (double)(support_random(seed) >> 11) * 0x1p-52 - 1;
}
