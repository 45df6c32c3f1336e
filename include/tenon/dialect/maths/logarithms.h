/* The logarithms and the inverse hyperbolic functions. Include maths.h, not this file.
 *
 * An argument is split into 2^k (1 + f), with 1 + f between sqrt(1/2) and sqrt(2). Then log(1 + f)
 * is 2 atanh(s) for s = f / (2 + f), whose series is short. */

/* Gives f, and k less `_excess` in *_k, for a positive normal x. */
TN_MATHS_FN TN_R TN_F_(log_split_normal)(TN_R _x, TN_R _excess, TN_R *_k)
{
    const TN_U _least = TN_BITS_((TN_R)0.70710678118654752);
    const TN_U _moved = TN_BITS_(_x) + (TN_BITS_(1) - _least);
    const TN_U _fraction = _moved & (((TN_U)1 << TN_PLACES_) - 1);
    *_k = TN_FROM_BITS_(_moved >> TN_PLACES_ | TN_BITS_(TN_ROUNDER_)) - _excess;
    return TN_FROM_BITS_(_fraction + _least) - 1;
}

/* Gives f and k for any finite x above zero. */
TN_MATHS_FN TN_R TN_F_(log_split)(TN_R _x, TN_R *_k)
{
    TN_R _excess = TN_ROUNDER_ + TN_BIAS_;
    if (TN_RARE_(_x < TN_LEAST_NORMAL_)) {
        _x *= (TN_R)0x1p64;
        _excess += 64;
    }
    return TN_F_(log_split_normal)(_x, _excess, _k);
}

/* log(1 + f) - f + rest. It uses that 2 s = f - s f. */
TN_MATHS_FN TN_R TN_F_(log_tail)(TN_R _f, TN_R _rest)
{
    const TN_R _s = _f / (2 + _f), _square = _s * _s;
    return TN_FMA_(_s, TN_FMA_(_square, TN_LOG_POLYNOMIAL_(_square), -_f), _rest);
}

/* Whether x is zero, negative, infinite or NaN. */
TN_MATHS_FN _Bool TN_F_(has_special_log)(TN_R _x)
{
    return TN_BITS_(_x) - 1 >= TN_BITS_(TN_INFINITY_) - 1;
}

TN_MATHS_FN TN_R TN_F_(special_log)(TN_R _x)
{
    return TN_PICK_(_x == 0, -TN_INFINITY_, TN_PICK_(_x > 0, _x, TN_NAN_));
}

/* A logarithm's `_value` if x is finite and above zero, and otherwise an infinity or NaN. */
TN_MATHS_FN TN_R TN_F_(log_domain)(TN_R _x, TN_R _value)
{
    return TN_F_(unless)(TN_F_(has_special_log)(_x), TN_F_(special_log)(_x), _value);
}

TN_MATHS_FN TN_R TN_F_(log)(TN_R _x)
{
    TN_R _k;
    const TN_R _f = TN_F_(log_split)(_x, &_k);
    return TN_F_(log_domain)(_x, TN_FMA_(_k, TN_LN2_1_, _f + TN_F_(log_tail)(_f, _k * TN_LN2_2_)));
}

TN_MATHS_FN TN_R TN_F_(log2)(TN_R _x)
{
    TN_R _k;
    const TN_R _f = TN_F_(log_split)(_x, &_k);
    const TN_R _tail = TN_FMA_(TN_F_(log_tail)(_f, 0), TN_LOG2_E_1_, _f * TN_LOG2_E_2_);
    return TN_F_(log_domain)(_x, _k + TN_FMA_(_f, TN_LOG2_E_1_, _tail));
}

TN_MATHS_FN TN_R TN_F_(log10)(TN_R _x)
{
    TN_R _k;
    const TN_R _f = TN_F_(log_split)(_x, &_k);
    const TN_R _least = TN_FMA_(_f, TN_LOG10_E_2_, _k * TN_LOG10_2_2_);
    const TN_R _tail = TN_FMA_(TN_F_(log_tail)(_f, 0), TN_LOG10_E_1_, _least);
    return TN_F_(log_domain)(_x, TN_FMA_(_k, TN_LOG10_2_1_, TN_FMA_(_f, TN_LOG10_E_1_, _tail)));
}

/* log(1 + x) + doublings log(2), for a finite x above -1. */
TN_MATHS_FN TN_R TN_F_(log1p_doubled)(TN_R _x, TN_R _doublings)
{
    const TN_R _sum = 1 + _x, _lost = _x - (_sum - 1);
    TN_R _k;
    const TN_R _f = TN_F_(log_split_normal)(_sum, TN_ROUNDER_ + TN_BIAS_ - _doublings, &_k);
    return TN_FMA_(_k, TN_LN2_1_, _f + TN_F_(log_tail)(_f, TN_FMA_(_k, TN_LN2_2_, _lost / _sum)));
}

TN_MATHS_FN TN_R TN_F_(log1p)(TN_R _x)
{
    return TN_PICK_(_x == 0, _x, TN_F_(log_domain)(1 + _x, TN_F_(log1p_doubled)(_x, 0)));
}

/* asinh(a) is log(a + sqrt(a^2 + 1)), which for a large a is log(2 a). */
TN_MATHS_FN TN_R TN_F_(asinh)(TN_R _x)
{
    const TN_R _a = TN_ABS_(_x), _small = TN_FMA_(_a, _a / (1 + TN_SQRT_(TN_FMA_(_a, _a, 1))), _a);
    const _Bool _is_large = _a > (TN_R)0x1p28;
    const TN_R _value =
        TN_F_(log1p_doubled)(TN_PICK_(_is_large, _a - 1, _small), TN_PICK_(_is_large, 1, 0));
    return TN_PICK_(_a < TN_INFINITY_, TN_F_(negate_if)(TN_BITS_(_x), _value), _x);
}

/* acosh(x) is log(x + sqrt(x^2 - 1)), which for a large x is log(2 x). */
TN_MATHS_FN TN_R TN_F_(acosh)(TN_R _x)
{
    const TN_R _t = _x - 1, _small = _t + TN_SQRT_(TN_FMA_(_t, _t, 2 * _t));
    const _Bool _is_large = _x > (TN_R)0x1p28;
    const TN_R _value =
        TN_F_(log1p_doubled)(TN_PICK_(_is_large, _t, _small), TN_PICK_(_is_large, 1, 0));
    return TN_PICK_(_x >= 1, TN_PICK_(_x < TN_INFINITY_, _value, _x), TN_NAN_);
}

TN_MATHS_FN TN_R TN_F_(atanh)(TN_R _x)
{
    const TN_R _a = TN_ABS_(_x), _value = (TN_R)0.5 * TN_F_(log1p_doubled)(2 * _a / (1 - _a), 0);
    const TN_R _bounded = TN_PICK_(_a < 1, _value, TN_INFINITY_);
    return TN_PICK_(_a <= 1, TN_F_(negate_if)(TN_BITS_(_x), _bounded), TN_NAN_);
}
