/* A radix sort, from the lowest digit up. A pass counts each run's digits, scans the counts, and
 * scatters. Keys and values come as 32-bit words, so that the same kernels serve every type. */
#include "common.h"

#include "status.h"

#define MOST_PASSES (64 / ALGO_DIGIT_BITS)
#define BATCH 8 /* the keys that an item loads before it counts them */

#define WIDE(words) ((TN_GLOBAL const uint64_t *)(words))
#define WIDE_TARGET(words) ((TN_GLOBAL uint64_t *)(words))

/* The last digit of a range of bits may be short. */
TN_FN uint32_t digit_mask(algo_pass pass, int32_t bit)
{
    return (1U << tn_min(ALGO_DIGIT_BITS, pass.end_bit - bit)) - 1;
}

/* Counts each digit of an item's keys among the first `count`. */
TN_FN void tally_batch(TN_LOCAL uint32_t *tallies, algo_pass pass, algo_coding coding,
                       TN_GLOBAL const uint32_t *keys, int32_t count, int32_t item)
{
    uint64_t key[BATCH];
    if (pass.key_words == 1) {
        UNROLLED(k, BATCH)
            key[k] = encode_32(coding, keys[tn_min(k * ALGO_GROUP + item, count - 1)]);
    } else {
        UNROLLED(k, BATCH)
            key[k] = encode_64(coding, WIDE(keys)[tn_min(k * ALGO_GROUP + item, count - 1)]);
    }
    TN_UNROLL_BY(1)
    for (int32_t bit = pass.first_bit; bit < pass.end_bit; bit += ALGO_DIGIT_BITS) {
        const uint32_t mask = digit_mask(pass, bit);
        UNROLLED(k, BATCH)
            if (count == BATCH * ALGO_GROUP || k * ALGO_GROUP + item < count)
                TALLY(tallies[(uint32_t)(key[k] >> bit) & mask]);
        tallies += ALGO_DIGITS;
    }
}

/* For one digit, sets table[value][run]. For a look-back, adds to totals[digit][value] instead. */
TN_KERNEL(count_digits,
          (algo_runs cut, algo_pass pass, algo_coding coding, int32_t start,
           TN_GLOBAL const uint32_t *keys, TN_GLOBAL uint64_t *table, TN_GLOBAL uint32_t *totals))
{
    TN_GROUP_SIZE(ALGO_GROUP);
    TN_SHARED uint32_t tallies[MOST_PASSES * ALGO_DIGITS];
    TN_GROUPS(g, cut.runs) {
        /* Backwards, so that the scatter begins with what is still in the cache. */
        const int64_t run = ALGO_GROUP > 1 ? cut.runs - 1 - g : g;
        const int64_t end = end_of_run(cut, run);
        const int32_t used =
            ((pass.end_bit - pass.first_bit - 1) / ALGO_DIGIT_BITS + 1) * ALGO_DIGITS;
        TN_ITEMS(d, used)
            tallies[d] = 0;
        tn_barrier();
        TN_ITEMS(i, ALGO_GROUP) {
            int64_t first = run * cut.length;
            for (; first + BATCH * ALGO_GROUP <= end; first += BATCH * ALGO_GROUP)
                tally_batch(tallies, pass, coding, keys + first * pass.key_words,
                            BATCH * ALGO_GROUP, (int32_t)i);
            if (first < end)
                tally_batch(tallies, pass, coding, keys + first * pass.key_words,
                            (int32_t)(end - first), (int32_t)i);
        }
        tn_barrier();
        TN_ITEMS(d, used) {
            if (start != ALGO_FROM_LOOK_BACK)
                table[d * cut.runs + run] = tallies[d];
            else if (tallies[d])
                tn_atomic_add(&totals[d], tallies[d]);
        }
    }
}

/* The parameters of the kernel that scatters. `table` is the scan of what count_digits set. For a
 * look-back, `totals` is what it added up for this digit, and `state` is zeros. */
#define SCATTER_PARAMETERS                                                                         \
    (algo_runs cut, algo_pass pass, algo_coding coding, int32_t start,                             \
     TN_GLOBAL const uint64_t *table, TN_GLOBAL const uint32_t *totals, TN_GLOBAL uint32_t *state, \
     TN_GLOBAL const uint32_t *keys, TN_GLOBAL const uint32_t *values,                             \
     TN_GLOBAL uint32_t *keys_out, TN_GLOBAL uint32_t *values_out)

#include "scatter_in_order.h"
#include "scatter_tiles.h"
