/* The logarithms and the inverse hyperbolic functions. Include maths.h, not this file.
 *
 * An argument is split into 2^k (1 + f), with 1 + f between sqrt(1/2) and sqrt(2). Then log(1 + f)
 * is 2 atanh(s) for s = f / (2 + f), whose series is short. */

/* Gives f, and k less `excess` in *k, for a positive normal x. */
TN_MATHS_FN TN_R TN_F_(log_split_normal)(TN_R x, TN_R excess, TN_R *k)
{
    const TN_U least = TN_BITS_((TN_R)0.70710678118654752);
    const TN_U moved = TN_BITS_(x) + (TN_BITS_(1) - least);
    const TN_U fraction = moved & (((TN_U)1 << TN_PLACES_) - 1);
    *k = TN_FROM_BITS_(moved >> TN_PLACES_ | TN_BITS_(TN_ROUNDER_)) - excess;
    return TN_FROM_BITS_(fraction + least) - 1;
}

/* Gives f and k for any finite x above zero. */
TN_MATHS_FN TN_R TN_F_(log_split)(TN_R x, TN_R *k)
{
    TN_R excess = TN_ROUNDER_ + TN_BIAS_;
    if (TN_RARE_(x < TN_EITHER_(FLT_MIN, DBL_MIN))) {
        x *= (TN_R)0x1p64;
        excess += 64;
    }
    return TN_F_(log_split_normal)(x, excess, k);
}

/* log(1 + f) - f + rest. It uses that 2 s = f - s f. */
TN_MATHS_FN TN_R TN_F_(log_tail)(TN_R f, TN_R rest)
{
    const TN_R s = f / (2 + f), square = s * s;
    return TN_FMA_(s, TN_FMA_(square, TN_LOG_POLYNOMIAL_(square), -f), rest);
}

/* Whether x is zero, negative, infinite or NaN. */
TN_MATHS_FN _Bool TN_F_(has_special_log)(TN_R x)
{
    return TN_BITS_(x) - 1 >= TN_BITS_(TN_INFINITY_) - 1;
}

TN_MATHS_FN TN_R TN_F_(special_log)(TN_R x)
{
    return TN_PICK_(x == 0, -TN_INFINITY_, TN_PICK_(x > 0, x, TN_NAN_));
}

/* A logarithm's `value` if x is finite and above zero, and otherwise an infinity or NaN. */
TN_MATHS_FN TN_R TN_F_(log_domain)(TN_R x, TN_R value)
{
    return TN_RARE_(TN_F_(has_special_log)(x)) ? TN_F_(special_log)(x) : value;
}

TN_MATHS_FN TN_R TN_F_(log)(TN_R x)
{
    TN_R k;
    const TN_R f = TN_F_(log_split)(x, &k);
    return TN_F_(log_domain)(x, TN_FMA_(k, TN_LN2_1_, f + TN_F_(log_tail)(f, k * TN_LN2_2_)));
}

TN_MATHS_FN TN_R TN_F_(log2)(TN_R x)
{
    TN_R k;
    const TN_R f = TN_F_(log_split)(x, &k);
    const TN_R tail = TN_FMA_(TN_F_(log_tail)(f, 0), TN_LOG2_E_1_, f * TN_LOG2_E_2_);
    return TN_F_(log_domain)(x, k + TN_FMA_(f, TN_LOG2_E_1_, tail));
}

TN_MATHS_FN TN_R TN_F_(log10)(TN_R x)
{
    TN_R k;
    const TN_R f = TN_F_(log_split)(x, &k);
    const TN_R least = TN_FMA_(f, TN_LOG10_E_2_, k * TN_LOG10_2_2_);
    const TN_R tail = TN_FMA_(TN_F_(log_tail)(f, 0), TN_LOG10_E_1_, least);
    return TN_F_(log_domain)(x, TN_FMA_(k, TN_LOG10_2_1_, TN_FMA_(f, TN_LOG10_E_1_, tail)));
}

/* log(1 + x) + doublings log(2), for a finite x above -1. */
TN_MATHS_FN TN_R TN_F_(log1p_doubled)(TN_R x, TN_R doublings)
{
    const TN_R sum = 1 + x, lost = x - (sum - 1);
    TN_R k;
    const TN_R f = TN_F_(log_split_normal)(sum, TN_ROUNDER_ + TN_BIAS_ - doublings, &k);
    return TN_FMA_(k, TN_LN2_1_, f + TN_F_(log_tail)(f, TN_FMA_(k, TN_LN2_2_, lost / sum)));
}

TN_MATHS_FN TN_R TN_F_(log1p)(TN_R x)
{
    return TN_PICK_(x == 0, x, TN_F_(log_domain)(1 + x, TN_F_(log1p_doubled)(x, 0)));
}

/* asinh(a) is log(a + sqrt(a^2 + 1)), which for a large a is log(2 a). */
TN_MATHS_FN TN_R TN_F_(asinh)(TN_R x)
{
    const TN_R a = TN_ABS_(x), small = TN_FMA_(a, a / (1 + TN_SQRT_(TN_FMA_(a, a, 1))), a);
    const _Bool is_large = a > (TN_R)0x1p28;
    const TN_R value =
        TN_F_(log1p_doubled)(TN_PICK_(is_large, a - 1, small), TN_PICK_(is_large, 1, 0));
    return TN_PICK_(a < TN_INFINITY_, TN_F_(negate_if)(TN_BITS_(x), value), x);
}

/* acosh(x) is log(x + sqrt(x^2 - 1)), which for a large x is log(2 x). */
TN_MATHS_FN TN_R TN_F_(acosh)(TN_R x)
{
    const TN_R t = x - 1, small = t + TN_SQRT_(TN_FMA_(t, t, 2 * t));
    const _Bool is_large = x > (TN_R)0x1p28;
    const TN_R value = TN_F_(log1p_doubled)(TN_PICK_(is_large, t, small), TN_PICK_(is_large, 1, 0));
    return TN_PICK_(x >= 1, TN_PICK_(x < TN_INFINITY_, value, x), TN_NAN_);
}

TN_MATHS_FN TN_R TN_F_(atanh)(TN_R x)
{
    const TN_R a = TN_ABS_(x), value = (TN_R)0.5 * TN_F_(log1p_doubled)(2 * a / (1 - a), 0);
    const TN_R bounded = TN_PICK_(a < 1, value, TN_INFINITY_);
    return TN_PICK_(a <= 1, TN_F_(negate_if)(TN_BITS_(x), bounded), TN_NAN_);
}
