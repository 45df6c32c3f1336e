/* Random expressions without side effects. Each knows its type and a bound on its value, from which
 * an operator sees whether it must reduce an operand to avoid an overflow. */
#ifndef TESTS_DIFFERENTIAL_GENERATOR_EXPRESSION_H
#define TESTS_DIFFERENTIAL_GENERATOR_EXPRESSION_H

#include "scope.h"

/* Parentheses are written only where they are needed. */
typedef enum precedence {
    CONDITIONAL,
    LOGICAL_OR,
    LOGICAL_AND,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    EQUALITY,
    RELATION,
    SHIFT,
    SUM,
    PRODUCT,
    PREFIX,
    PRIMARY
} precedence;

typedef struct expression {
    const char *text;
    precedence precedence;
    type type;
    int bits; /* an integer's magnitude is at most 2^bits */
} expression;

/* One that may have any value of its type. */
expression primary(const char *words, type it);

/* The text, in parentheses if it binds less tightly than `least`. */
const char *operand(expression it, precedence least);

/* `depth` limits the nesting of operators. */
expression random_expression(int depth);
expression random_integer(int depth);
expression random_real(int depth);

/* An integer of magnitude at most 2^bits, where bits is from 1 to 30. */
expression reduced(expression integer, int bits);

/* The value if its magnitude is below the limit, else 0. So it is never NaN. */
expression within(expression it, const char *limit);

/* An expression whose conversion to the type is defined. */
expression convertible(expression it, type to);

/* A scalar within the object, with random subscripts and members. `in_union` may be null. */
expression random_element(const object *whole, int depth, bool *in_union);

/* ---- constant.c ---- */

expression integer_constant(void);
expression random_constant(void);

/* A comparison that #if can evaluate. */
const char *preprocessor_condition(void);

/* ---- maths.c ---- */

/* A call of <math.h>, abs, tn_min or tn_max whose result is the same on every device. */
expression exact_call(int depth);

/* A call or a quotient that devices may round differently, by up to `ulps`. */
expression inexact_operation(int depth, int *ulps);

#endif
