/* Where a launch is cut. For a reduction this decides the order of the sums, so it depends on the
 * range alone. The sanitizer backend cuts in the same places. */
#ifndef CPU_PARTS_H
#define CPU_PARTS_H

#include <tenon/dialect/share.h>
#include <tenon/tenon.h>

enum {
    CPU_FEW_PARTS = 16
};

static inline double cpu_range_items(tenon_range range)
{
    return (double)range.count * (range.group_items > 1 ? (double)range.group_items : 1);
}

/* About an eighth of the square root of the items, and at most the range's count. More parts feed
 * more threads, but one thread has to combine them. */
static inline uint64_t cpu_reduction_parts(tenon_range range)
{
    uint64_t parts = CPU_FEW_PARTS;
    while (parts < TN_MAX_PARTS && cpu_range_items(range) >= (double)(256 * parts * parts))
        parts *= 2;
    return (uint64_t)range.count < parts ? (uint64_t)range.count : parts;
}

/* Where a step begins. Rounds up, so that in a loop of `steps` indices each step is exactly one of
 * them. */
static inline uint64_t cpu_fraction_at(uint64_t step, uint64_t steps)
{
    return (step * TN_WHOLE + steps - 1) / steps;
}

#endif
