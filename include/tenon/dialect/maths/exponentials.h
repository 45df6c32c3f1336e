/* The exponentials, and the hyperbolic and error functions. Include maths.h, not this file.
 *
 * An argument is split into n log(2) + r, with |r| at most log(2) / 2. A polynomial gives exp(r),
 * and n goes into the exponent. What this gives outside the range is replaced at the end. */

/* Beyond this argument, exp is zero or infinite. Up to it, scaling overflows and underflows well.
 */
#define TN_EXP_RANGE_ TN_EITHER_(110.0F, 750.0)

/* TN_ROUNDER_ for n, with twice the bias so that the low bits of the sum stay positive. */
#define TN_EXP_ROUNDER_ (TN_ROUNDER_ + 2 * TN_BIAS_)

/* A positive x times 2^n, where `_rounded` is n + TN_EXP_ROUNDER_. Two factors reach further than
 * one. */
TN_MATHS_FN TN_R TN_F_(scale)(TN_R _x, TN_R _rounded)
{
    const TN_U _both = TN_BITS_(_rounded), _half = _both >> 1;
    return TN_FMA_(_x * TN_F_(power_of_two)(_half), TN_F_(power_of_two)(_both - _half), 0);
}

/* An exponential's `_value` if |x| is below the limit, and otherwise 0, infinity or NaN. */
TN_MATHS_FN TN_R TN_F_(saturate)(TN_R _x, TN_R _limit, TN_R _value)
{
    return TN_F_(unless)(!(TN_ABS_(_x) < _limit), TN_PICK_(_x < 0, 0, _x + TN_INFINITY_), _value);
}

/* Gives r, and n + TN_EXP_ROUNDER_ in `_rounded`. */
TN_MATHS_FN TN_R TN_F_(exp_split)(TN_R _x, TN_R *_rounded)
{
    *_rounded = TN_FMA_(_x, TN_LOG2_E_1_, TN_EXP_ROUNDER_);
    const TN_R _n = *_rounded - TN_EXP_ROUNDER_;
    return TN_FMA_(_n, -TN_LN2_2_, TN_FMA_(_n, -TN_LN2_1_, _x));
}

TN_MATHS_FN TN_R TN_F_(exp_near_zero)(TN_R _r)
{
    return TN_FMA_(TN_FMA_(TN_EXP_POLYNOMIAL_(_r), _r, 1), _r, 1);
}

TN_MATHS_FN TN_R TN_F_(exp)(TN_R _x)
{
    TN_R _rounded;
    const TN_R _r = TN_F_(exp_split)(_x, &_rounded);
    return TN_F_(saturate)(_x, TN_EXP_RANGE_, TN_F_(scale)(TN_F_(exp_near_zero)(_r), _rounded));
}

TN_MATHS_FN TN_R TN_F_(exp2)(TN_R _x)
{
    const TN_R _limit = TN_EITHER_(160.0F, 1090.0), _rounded = _x + TN_EXP_ROUNDER_;
    const TN_R _r = (_x - (_rounded - TN_EXP_ROUNDER_)) * TN_LN2_1_;
    return TN_F_(saturate)(_x, _limit, TN_F_(scale)(TN_F_(exp_near_zero)(_r), _rounded));
}

/* (exp(x) - 1) / 4, which stays finite for as long as cosh(x) does. x is above -40, and not tiny.
 */
TN_MATHS_FN TN_R TN_F_(quarter_expm1)(TN_R _x)
{
    TN_R _rounded;
    const TN_R _r = TN_F_(exp_split)(_x, &_rounded);
    const TN_R _scale = TN_F_(power_of_two)(TN_BITS_(_rounded) - TN_BIAS_ - 2);
    return TN_FMA_(_scale, TN_FMA_(_r * _r, TN_EXP_POLYNOMIAL_(_r), _r), _scale - (TN_R)0.25);
}

/* The end of a function that is x itself near zero, and overflows no later than cosh does. */
TN_MATHS_FN TN_R TN_F_(overflow_or_tiny)(TN_R _x, TN_R _value)
{
    const TN_R _bounded = TN_PICK_(_x < TN_EITHER_(89.6F, 710.6), _value, _x + TN_INFINITY_);
    return TN_PICK_(TN_ABS_(_x) < (TN_R)0x1p-60, _x, _bounded);
}

TN_MATHS_FN TN_R TN_F_(expm1)(TN_R _x)
{
    return TN_F_(overflow_or_tiny)(_x, TN_PICK_(_x < -40, -1, 4 * TN_F_(quarter_expm1)(_x)));
}

/* With e = exp(a) - 1, sinh(a) is (e + e / (e + 1)) / 2. */
TN_MATHS_FN TN_R TN_F_(sinh)(TN_R _x)
{
    const TN_R _a = TN_ABS_(_x), _q = TN_F_(quarter_expm1)(_a);
    const TN_R _value = TN_FMA_(2, _q, _q / (_q + (TN_R)0.25) * (TN_R)0.5);
    return TN_F_(negate_if)(TN_BITS_(_x), TN_F_(overflow_or_tiny)(_a, _value));
}

TN_MATHS_FN TN_R TN_F_(cosh)(TN_R _x)
{
    const TN_R _a = TN_ABS_(_x), _half_exp = TN_FMA_(2, TN_F_(quarter_expm1)(_a), (TN_R)0.5);
    return TN_PICK_(_a < TN_EITHER_(89.6F, 710.6), _half_exp + (TN_R)0.25 / _half_exp,
                    _a + TN_INFINITY_);
}

/* With e = exp(2 a) - 1, tanh(a) is e / (e + 2). */
TN_MATHS_FN TN_R TN_F_(tanh)(TN_R _x)
{
    const TN_R _a = TN_ABS_(_x), _q = TN_F_(quarter_expm1)(2 * _a);
    const TN_R _value = TN_PICK_(_a > 20, 1, _q / (_q + (TN_R)0.5));
    return TN_F_(negate_if)(TN_BITS_(_x), TN_PICK_(_a > (TN_R)0x1p-60, _value, _a));
}

/* erfc(a) for a from 0 to where it underflows: exp(-a^2) times a factor that varies slowly. */
TN_MATHS_FN TN_R TN_F_(erfc_of_positive)(TN_R _a)
{
    const TN_R _inverse = 1 / (_a + 4), _t = TN_FMA_(-8, _inverse, 1);
    const TN_R _square = _a * _a, _lost = TN_FMA_(_a, _a, -_square);
    TN_R _rounded;
    const TN_R _r = TN_F_(exp_split)(-_square, &_rounded) - _lost;
    return TN_F_(scale)(TN_ERFC_POLYNOMIAL_(_t) * _inverse * TN_F_(exp_near_zero)(_r), _rounded);
}

TN_MATHS_FN TN_R TN_F_(erfc)(TN_R _x)
{
    const TN_R _a = TN_ABS_(_x);
    const TN_R _tail = TN_PICK_(_a < TN_EITHER_(10.5F, 27.5), TN_F_(erfc_of_positive)(_a), 0);
    const TN_R _value = TN_PICK_(_x < 0, 2 - _tail, _tail);
    return TN_PICK_(_x != _x, _x, TN_PICK_(_a < (TN_R)0x1p-60, 1, _value));
}

TN_MATHS_FN TN_R TN_F_(erf)(TN_R _x)
{
    const TN_R _a = TN_ABS_(_x), _square = _a * _a;
    const TN_R _far = 1 - TN_PICK_(_a < 6, TN_F_(erfc_of_positive)(_a), 0);
    const TN_R _value = TN_PICK_(_a < 1, _a * TN_ERF_POLYNOMIAL_(_square), _far);
    return TN_PICK_(_x != _x, _x, TN_F_(negate_if)(TN_BITS_(_x), _value));
}
