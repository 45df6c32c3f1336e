/* Compaction, histograms, lower bounds and random fills. Signed integers go as unsigned ones. */
#include "common.h"

#include <tenon/kernel/random.h>

#include "flags.h"

/* Adds to a count of one or two words. Not every device has 64-bit atomics. */
TN_FN void add_to_count(TN_GLOBAL uint32_t *counts, int32_t words, int64_t index, uint32_t more)
{
    TN_GLOBAL uint32_t *count = counts + index * words;
    if (words == 1)
        tn_atomic_add(count, more);
    else if (tn_atomic_add(count, more) > ~more)
        tn_atomic_add(count + 1, 1U);
}

TN_FN void set_count(TN_GLOBAL uint32_t *counts, int32_t words, int64_t index, uint64_t value)
{
    if (words == 1)
        counts[index] = (uint32_t)value;
    else
        ((TN_GLOBAL uint64_t *)counts)[index] = value;
}

#define T uint32_t
#define BITS 32
#define SUFFIX u32
#define UNIFORM tn_random_uint32
#include "element.h"

#define T uint64_t
#define BITS 64
#define SUFFIX u64
#define UNIFORM tn_random_uint64
#include "element.h"

#define T float
#define BITS 32
#define SUFFIX f32
#define UNIFORM tn_uniform_float
#define NORMAL_PAIR tn_normal_pair_float
#include "element.h"

#if TN_HAS_FP64
#define T double
#define BITS 64
#define SUFFIX f64
#define UNIFORM tn_uniform_double
#define NORMAL_PAIR tn_normal_pair_double
#include "element.h"
#endif
