/* What all the kernels use. Their sources read a body once for each type, with these defined:
 *
 *   T        the element
 *   BITS     its width, 32 or 64
 *   SUFFIX   what ends the names of the body's kernels and helpers */
#ifndef ALGO_KERNELS_COMMON_H
#define ALGO_KERNELS_COMMON_H

#include "../contract.h"

#define NAME(name) TN_PASTE(name##_, SUFFIX)
#define BY_WIDTH(name) TN_PASTE(name##_, BITS)

#define VECTOR (128 / BITS) /* the elements that an item has in a row */
#define ROW (ALGO_GROUP * VECTOR)
#define TILE (ALGO_ROWS * ROW)

#define LOAD_VECTOR_32 tn_load4
#define LOAD_VECTOR_64 tn_load2
#define STORE_VECTOR_32 tn_store4
#define STORE_VECTOR_64 tn_store2

#define UNROLLED(k, count) TN_UNROLL for (int32_t k = 0; k < (count); ++k)

/* The indices below `count` that belong to an item, when the group shares them out in turn. */
#define STRIDED(k, item, count) for (int64_t k = (item); k < (count); k += ALGO_GROUP)

/* Adds 1 to a counter that the group shares. */
#if ALGO_GROUP == 1
#define TALLY(counter) (++(counter))
#else
#define TALLY(counter) tn_atomic_add(&(counter), 1U)
#endif

#define DEFINE_CODING(word, bits)                                                           \
    TN_FN word flip_negative_##bits(algo_coding coding, word x)                             \
    {                                                                                       \
        return x ^ (((word)0 - (x >> (bits - 1))) & (word)coding.negative_flip);            \
    }                                                                                       \
    TN_FN word encode_##bits(algo_coding coding, word x)                                    \
    {                                                                                       \
        return (flip_negative_##bits(coding, x) ^ (word)coding.flip) + (word)coding.bias;   \
    }                                                                                       \
    TN_FN word decode_##bits(algo_coding coding, word key)                                  \
    {                                                                                       \
        return flip_negative_##bits(coding, (key - (word)coding.bias) ^ (word)coding.flip); \
    }
DEFINE_CODING(uint32_t, 32)
DEFINE_CODING(uint64_t, 64)

TN_FN int64_t end_of_run(algo_runs cut, int64_t run)
{
    return tn_min((run + 1) * cut.length, cut.count);
}

/* How many elements a tile has, if it begins at `first` and its run ends at `end`. */
TN_FN int32_t filled(int64_t first, int64_t end, int32_t tile)
{
    return end - first < tile ? (int32_t)(end - first) : tile;
}

#endif
