/* Sums of products, so that (ny - 1) * nx + (nx - 1) + 1 comes out as nx * ny. A factor is the
 * spelling of an argument, or of a formula that has no simpler form, such as "(n / 4)". */
#ifndef CORE_LANG_EXTENTS_POLYNOMIAL_H
#define CORE_LANG_EXTENTS_POLYNOMIAL_H

#include "lang/token/word.h"

enum {
    POLYNOMIAL_MAX_DEGREE = 4,
    POLYNOMIAL_MAX_TERMS = 8
};

typedef struct term {
    int64_t coefficient; /* neither 0 nor INT64_MIN */
    uint32_t degree;
    const word *factors[POLYNOMIAL_MAX_DEGREE]; /* in alphabetical order */
} term;

/* All zero is 0. */
typedef struct polynomial {
    uint32_t count;
    term terms[POLYNOMIAL_MAX_TERMS]; /* by falling degree */
} polynomial;

/* The value is not INT64_MIN. */
polynomial polynomial_of_constant(int64_t value);
polynomial polynomial_of_factor(const word *factor);

bool polynomial_is_constant(const polynomial *it, int64_t *value);

/* These give false if the result would pass a limit, and then leave `to` as it was. */
bool polynomial_add(polynomial *to, const polynomial *other, int sign);
bool polynomial_multiply(polynomial *to, const polynomial *other);

/* Whether it is 0, or each term of its highest degree is positive. It is then not negative when all
 * its factors are large. */
bool polynomial_grows(const polynomial *it);

/* As an operand of a comparison, and as an operand of any operator. */
const char *polynomial_spell(workspace *space, const polynomial *it);
const char *polynomial_spell_operand(workspace *space, const polynomial *it);

#endif
