/* Arguments from the whole range of a type, and errors in its ulps. */
#ifndef TESTS_MATHS_SAMPLES_H
#define TESTS_MATHS_SAMPLES_H

#include "support/support.h"

typedef struct format {
    const char *name;
    tenon_type type;
    int digits, least_exponent; /* the latter of the least subnormal number */
    long double largest;
    long double hardest_angle; /* the number that comes nearest to a multiple of pi / 2 */
} format;

extern const format float_format, double_format;

typedef struct sample {
    long double a, b;
} sample;

/* Every pair of special values comes first, and then numbers of many kinds in turn. */
void samples_draw(const format *it, sample *samples, size_t count);

long double format_round(const format *it, long double value);

/* Infinite if the sign, an infinity or a NaN is wrong. */
double format_error(const format *it, long double found, long double exact);

#endif
