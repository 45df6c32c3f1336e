/* A scalar operand: a host value, times and over values on the device. Read it once for each type.
 *
 * SCALAR(alpha) declares its parameters, and VALUE(alpha) works it out. */
#include "times.h"

#ifndef SCALAR
#define SCALAR(a) T a, int32_t a##_form, TN_GLOBAL const R *a##_above, TN_GLOBAL const R *a##_below
#define VALUE(a) NAME(evaluate)(a, a##_form, a##_above, a##_below)
#define IS_ZERO(a) (tn_real(a) == 0 && tn_imag(a) == 0)

/* Runs the statement for each lane l, in which `product` is a * lanes[l].
 *
 * A scalar with no imaginary part acts as a real one. In a complex product its zero could meet an
 * infinite part of the element, and give a NaN. The test stands outside the loops, which compilers
 * would not vectorise with it inside. */
#define IS_REAL(a) (PARTS == 1 || tn_imag(a) == 0)
#define EACH_PRODUCT(l, product, a, lanes, statement)             \
    if (IS_REAL(a)) {                                             \
        EACH_LANE(l) {                                            \
            const T product = NAME(times_real_part)(a, lanes[l]); \
            statement;                                            \
        }                                                         \
    } else {                                                      \
        EACH_LANE(l) {                                            \
            const T product = TIMES(a, lanes[l]);                 \
            statement;                                            \
        }                                                         \
    }

/* The vector of a term, which is not read if its coefficient is zero. */
#define READ_TERM(a, lanes, vector) READ_IF(!IS_ZERO(a), lanes, vector)

/* w = a x + y for one block, whose values stay in `lanes`. */
#define BLOCK_WAXPY(lanes, w, a, x, y)                        \
    READ(ys, y);                                              \
    READ_TERM(a, xs, x);                                      \
    OUTPUT(lanes, w);                                         \
    EACH_PRODUCT(l, ax, a, xs, lanes[l] = tn_add(ax, ys[l])); \
    WRITE(w, lanes)
#endif

TN_FN T NAME(times_real_part)(T a, T x)
{
    return tn_mul(tn_real(a), x);
}

TN_FN T NAME(fetch)(TN_GLOBAL const R *part, int parts)
{
#if PARTS == 2
    const T value = {parts ? part[0] : 1, parts == 2 ? part[1] : 0};
    return value;
#else
    return parts ? part[0] : 1;
#endif
}

/* Smith's division. Every thread does it for every scalar, and tn_div is several times as long. */
TN_FN T NAME(quotient)(T above, T below)
{
#if PARTS == 2
    const int turned = tn_abs(below.im) > tn_abs(below.re);
    T a = {turned ? above.im : above.re, turned ? -above.re : above.im};
    const T b = {turned ? below.im : below.re, turned ? -below.re : below.im};
    R size = b.re;
    if (b.im != 0) {
        const R slope = b.im / b.re;
        const T rotated = {a.re + a.im * slope, a.im - a.re * slope};
        a = rotated;
        size += b.im * slope;
    }
    /* A real number over zero is a real infinity. */
    const T value = {a.re / size, a.im == 0 ? a.im : a.im / size};
    return value;
#else
    return above / below;
#endif
}

TN_FN T NAME(evaluate)(T factor, int form, TN_GLOBAL const R *above, TN_GLOBAL const R *below)
{
    tn_await_inputs();
    if (form == 0)
        return factor;
    T value = NAME(fetch)(above, VEC_FORM_ABOVE(form));
    const T divisor = NAME(fetch)(below, VEC_FORM_BELOW(form));
    if (VEC_FORM_BELOW(form) && !(IS_ZERO(value) && IS_ZERO(divisor)))
        value = NAME(quotient)(value, divisor);
    if (IS_REAL(factor) && IS_REAL(value))
        return tn_from_real(T, tn_real(factor) * tn_real(value));
    return IS_REAL(factor) ? NAME(times_real_part)(factor, value) : TIMES(factor, value);
}
