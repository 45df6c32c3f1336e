/* A scalar operand: a host value, times and over values on the device. Read it once for each type.
 *
 * SCALAR(alpha) declares its parameters, and VALUE(alpha) works it out. */
#include "times.h"

#ifndef SCALAR
#define SCALAR(a) T a, int32_t a##_form, TN_GLOBAL const R *a##_above, TN_GLOBAL const R *a##_below
#define VALUE(a) NAME(evaluate)(a, a##_form, a##_above, a##_below)
#define IS_ZERO(a) (tn_real(a) == 0 && tn_imag(a) == 0)

/* The vector of a term, which is not read if its coefficient is zero. */
#define READ_TERM(a, lanes, vector) READ_IF(!IS_ZERO(a), lanes, vector)

/* w = a x + y for one block, whose values stay in `lanes`. */
#define BLOCK_WAXPY(lanes, w, a, x, y)             \
    READ(ys, y);                                   \
    READ_TERM(a, xs, x);                           \
    OUTPUT(lanes, w);                              \
    EACH_LANE(l)                                   \
        lanes[l] = tn_add(TIMES(a, xs[l]), ys[l]); \
    WRITE(w, lanes)
#endif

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
    const T a = {turned ? above.im : above.re, turned ? -above.re : above.im};
    const T b = {turned ? below.im : below.re, turned ? -below.re : below.im};
    const R slope = b.im == 0 ? 0 : b.im / b.re, size = b.re + b.im * slope;
    const T value = {(a.re + a.im * slope) / size, (a.im - a.re * slope) / size};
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
    return tn_imag(factor) == 0 ? tn_mul(tn_real(factor), value) : TIMES(factor, value);
}
