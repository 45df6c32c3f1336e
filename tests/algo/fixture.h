/* Buffers with a copy on the host and guards on both sides, and plain C to judge them by. */
#ifndef TESTS_ALGO_FIXTURE_H
#define TESTS_ALGO_FIXTURE_H

#include "support/support.h"

#include <tenon/algo.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

extern tenon_device *device;
extern tenon_stream *stream;

/* The element types that the device has, ending in 0. */
extern tenon_type types[7];

#define EACH_TYPE(type) for (tenon_type at_ = 0, type = types[0]; type; type = types[++at_])

bool is_real(tenon_type type);
bool is_signed(tenon_type type);
int bits_in(tenon_type type);
bool backend_is(const char *name);

/* Whether the device is quick enough for tens of millions of elements. */
bool is_gpu(void);

/* Sizes round the ends of every backend's tiles and runs, ending in -1. On a slow device a caller
 * gets every `stride`-th, and successive callers get different ones. */
const int64_t *some_sizes(int stride);

#define EACH_SIZE(n, stride)                                              \
    for (const int64_t *size_ = some_sizes(stride); *size_ >= 0; ++size_) \
        for (int64_t n = *size_; n >= 0; n = -1)

/* An element is held on the host as its bits, extended with zeros. */
uint64_t bits_of(tenon_type type, long double value);
long double value_of(tenon_type type, uint64_t bits);

/* Whether a comes before b in the documented ascending order, in which NaNs are alike. */
bool comes_before(tenon_type type, uint64_t a, uint64_t b);

typedef enum pattern {
    ANY_BITS,   /* with limits, zeros, denormals, infinities and NaNs mixed in */
    FEW_VALUES, /* small whole numbers, most of them the same */
    NUMBERS     /* like ANY_BITS, without NaN */
} pattern;

typedef struct sample {
    tenon_buffer buffer, whole; /* `buffer` is a slice of `whole`, at one of several offsets */
    uint64_t *bits;
} sample;

/* The next of the test's seeded random numbers. */
uint64_t draw(void);

sample sample_make(const char *label, tenon_type type, int64_t count, pattern kind);
void sample_store(const sample *it);

/* The device's elements, in memory from malloc. It asserts that the guards are untouched. */
uint64_t *sample_fetch(const sample *it);

/* Asserts that the device holds the host's elements, or NaN for NaN if `nans_are_alike`. */
void sample_expect(const sample *it, const char *what, bool nans_are_alike);

void sample_free(sample *it);

/* Each runs one file's tests, and gives the number that failed. */
int run_folds(void);
int run_sorts(void);
int run_elements(void);
int run_calls(void);
int run_huge(void);

#endif
