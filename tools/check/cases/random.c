/* The numbers of <tenon/kernel/random.h>, against a generator that is written out again here. */
#include "number.h"

#include "kernels/shared.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

static void philox(uint32_t words[4], uint64_t key)
{
    uint32_t keys[] = {(uint32_t)key, (uint32_t)(key >> 32)};
    for (int round = 0; round < 10; ++round, keys[0] += 0x9E3779B9, keys[1] += 0xBB67AE85) {
        const uint64_t products[] = {words[0] * UINT64_C(0xD2511F53),
                                     words[2] * UINT64_C(0xCD9E8D57)};
        for (size_t half = 0; half < 2; ++half) {
            words[2 * half] =
                (uint32_t)(products[1 - half] >> 32) ^ words[2 * half + 1] ^ keys[half];
            words[2 * half + 1] = (uint32_t)products[1 - half];
        }
    }
}

static uint32_t word_at(uint64_t seed, uint64_t sequence, uint64_t position)
{
    uint32_t words[] = {(uint32_t)(position >> 2), (uint32_t)(position >> 34), (uint32_t)sequence,
                        (uint32_t)(sequence >> 32)};
    philox(words, seed);
    return words[position % 4];
}

static uint64_t two_words_at(uint64_t seed, uint64_t sequence, uint64_t position)
{
    return word_at(seed, sequence, position) | (uint64_t)word_at(seed, sequence, position + 1)
                                                   << 32;
}

/* The known answers for philox4x32 with 10 rounds that the Random123 library publishes. */
static void published_vectors(check_run *run)
{
    static const uint64_t keys[] = {0, UINT64_MAX, 0x299f31d0a4093822};
    static const uint32_t counters[][4] = {{0, 0, 0, 0},
                                           {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX},
                                           {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}};
    static const uint32_t answers[][4] = {{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8},
                                          {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd},
                                          {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}};
    tenon_kernel *kernel = check_newer_kernel(run, "philox");
    const int64_t n = CHECK_COUNT(keys);
    const tenon_buffer words = check_buffer(run, TENON_U32, 4 * n, counters);
    CHECK_LAUNCH(run, kernel, tenon_items(n), n, check_buffer(run, TENON_U64, n, keys), words);
    check_holds(run, words, answers, "the blocks");
}

/* The sequences and the blocks each cross 2^32, where a carry passes between the counter's words.
 */
static void same_words_under_every_geometry(check_run *run)
{
    tenon_kernel *kernel = check_newer_kernel(run, "random_words");
    const int64_t n = check_size(run, 1001, 41);
    const uint64_t seed = check_random(run), first = UINT32_MAX - 20;
    uint32_t *expected = check_host(run, (size_t)n * CHECK_WORDS * sizeof *expected);
    uint64_t *expected_wide = check_host(run, (size_t)n * 2 * sizeof *expected_wide);
    for (int geometry = 0; geometry < CHECK_GEOMETRIES; ++geometry) {
        const uint64_t skipped = geometry % 2 ? ((uint64_t)4 << 32) - 20 : 0;
        for (uint64_t i = 0; i < (uint64_t)n; ++i) {
            for (uint64_t k = 0; k < CHECK_WORDS; ++k)
                expected[CHECK_WORDS * i + k] = word_at(seed, first + i, k ? skipped + i + k : 0);
            expected_wide[2 * i] = two_words_at(seed, first + i, skipped + i + CHECK_WORDS);
            expected_wide[2 * i + 1] = skipped + i + CHECK_WORDS + 2;
        }
        const tenon_buffer words = check_buffer(run, TENON_U32, n * CHECK_WORDS, NULL);
        const tenon_buffer wide = check_buffer(run, TENON_U64, 2 * n, NULL);
        CHECK_LAUNCH(run, kernel, check_geometry(geometry, n), n, seed, first, skipped, words,
                     wide);
        check_holds(run, words, expected, "the words");
        check_holds(run, wide, expected_wide, "the 64-bit words and the positions");
    }
}

/* The middle of one of 2^23 or 2^52 equal parts of (0, 1). */
static long double uniform_at(tenon_type type, uint64_t seed, uint64_t sequence, uint64_t draw)
{
    return type == TENON_F32
               ? ((long double)(word_at(seed, sequence, draw) >> 9) + 0.5L) / 0x1p23L
               : ((long double)(two_words_at(seed, sequence, 2 * draw) >> 12) + 0.5L) / 0x1p52L;
}

/* Uniform values are exact. A normal one may be off by 16 epsilons of the radius of its pair. */
static void distributions(check_run *run)
{
    const tenon_type type = (tenon_type)run->variant;
    tenon_kernel *kernel = check_newer_typed_kernel(run, "draw", type);
    const int64_t n = check_size(run, 20011, 301);
    const uint64_t seed = check_random(run);
    const long double epsilon = type == TENON_F32 ? FLT_EPSILON : DBL_EPSILON, pi = acosl(-1);
    const tenon_buffer values = check_buffer(run, type, 4 * n, NULL);
    CHECK_LAUNCH(run, kernel, tenon_items(n), n, seed, values);

    const void *all = check_read(run, values);
    for (int64_t i = 0; i < 4 * n; ++i) {
        const uint64_t sequence = (uint64_t)i / 4, draw = i % 4 == 1 ? 1 : 3;
        const long double radius = sqrtl(-2 * logl(uniform_at(type, seed, sequence, draw)));
        const long double angle = 2 * pi * (uniform_at(type, seed, sequence, draw + 1) - 0.5L);
        const long double expected = i % 4 == 0   ? uniform_at(type, seed, sequence, 0)
                                     : i % 4 == 3 ? radius * sinl(angle)
                                                  : radius * cosl(angle);
        const long double found = creall(number_load(type, all, i));
        CHECK_THAT(run, fabsl(found - expected) <= (i % 4 == 0 ? 0 : 16 * epsilon * radius),
                   "value %" PRId64 " of sequence %" PRIu64 " is %.17Lg, expected %.17Lg", i % 4,
                   sequence, found, expected);
    }
}

static const check_case cases[] = {
    {"published_vectors", published_vectors, 0, 0},
    {"same_words_under_every_geometry", same_words_under_every_geometry, 0, 0},
    {"floats", distributions, TENON_F32, 0},
    {"doubles", distributions, TENON_F64, CHECK_FP64},
};

CHECK_TOPIC("random", cases)
