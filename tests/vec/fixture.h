/* Vectors with a long double copy on the host, and guard elements on both sides. */
#ifndef TESTS_VEC_FIXTURE_H
#define TESTS_VEC_FIXTURE_H

#include "support/support.h"

#include <tenon/vec.h>

#include <complex.h>
#include <math.h>

typedef long double complex number;

/* Unlike re + I * im, this keeps an infinite or NaN part to itself. */
static inline number make_number(long double re, long double im)
{
    const union {
        long double parts[2];
        number whole;
    } both = {{re, im}};
    return both.whole;
}

extern tenon_device *device;
extern tenon_stream *stream;

/* Loops over the floating types that the device has. */
#define EACH_TYPE(type)                                           \
    for (tenon_type type = TENON_F32; type <= TENON_C128; ++type) \
        if (!is_double(type) || tenon_device_describe(device)->has_fp64)

bool is_complex(tenon_type type);
bool is_double(tenon_type type);
tenon_type real_type(tenon_type type);

/* The unit roundoff: half the distance from 1 to the next number. */
long double roundoff(tenon_type type);

/* Where a vector lies: how many elements, and how many parts after an aligned address. */
typedef struct shape {
    int64_t count, offset;
} shape;

enum {
    SHAPE_COUNT = 7
};

extern const shape shapes[SHAPE_COUNT];

typedef struct sample {
    tenon_buffer buffer, whole;
    number *values; /* as last stored or fetched */
} sample;

/* Random values with parts in [-1, 1). */
sample sample_make(const char *label, tenon_type type, shape where, uint64_t seed);
sample sample_of(const char *label, tenon_type type, int64_t count, const number *values);

/* Rounds `values` to the type and uploads them, or downloads them. */
void sample_store(sample *it);
void sample_fetch(sample *it);

/* Also asserts that the guards are untouched. */
void sample_free(sample *it);

/* A host place for a result of any type. */
typedef struct place {
    tenon_type type;
    double room[2];
} place;

tenon_arg place_arg(place *it, tenon_type type);
number place_value(const place *it);

tenon_arg host_scalar(tenon_type type, number value);
number read_number(tenon_type type, const void *elements, int64_t index);

/* Fails unless |found - expected| <= bound. */
void assert_near(const char *what, tenon_type type, number found, number expected,
                 long double bound);

/* Fails unless the parts are equal or both NaN. */
void assert_exactly(const char *what, tenon_type type, number found, number expected);

/* Each runs one file's tests, and gives the number that failed. */
int run_maps(void);
int run_scalars(void);
int run_indexed(void);
int run_reductions(void);
int run_extremes(void);
int run_reproducible(void);
int run_refusals(void);
int run_recorded(void);

#endif
