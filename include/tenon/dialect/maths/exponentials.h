/* The exponentials, and the hyperbolic and error functions. Include maths.h, not this file.
 *
 * An argument is split into n log(2) + r, with |r| at most log(2) / 2. A polynomial gives exp(r),
 * and n goes into the exponent. What this gives outside the range is replaced at the end. */

/* Beyond this argument, exp is zero or infinite. Up to it, scaling overflows and underflows well.
 */
#define TN_EXP_RANGE_ TN_EITHER_(110.0F, 750.0)

/* TN_ROUNDER_ for n, with twice the bias so that the low bits of the sum stay positive. */
#define TN_EXP_ROUNDER_ (TN_ROUNDER_ + 2 * TN_BIAS_)

/* A positive x times 2^n, where `rounded` is n + TN_EXP_ROUNDER_. Two factors reach further than
 * one. */
TN_MATHS_FN TN_R TN_F_(scale)(TN_R x, TN_R rounded)
{
    const TN_U both = TN_BITS_(rounded), half = both >> 1;
    return TN_FMA_(x * TN_F_(power_of_two)(half), TN_F_(power_of_two)(both - half), 0);
}

/* An exponential's `value` if |x| is below the limit, and otherwise 0, infinity or NaN. */
TN_MATHS_FN TN_R TN_F_(saturate)(TN_R x, TN_R limit, TN_R value)
{
    return TN_RARE_(!(TN_ABS_(x) < limit)) ? TN_PICK_(x < 0, 0, x + TN_INFINITY_) : value;
}

/* Gives r, and n + TN_EXP_ROUNDER_ in `rounded`. */
TN_MATHS_FN TN_R TN_F_(exp_split)(TN_R x, TN_R *rounded)
{
    *rounded = TN_FMA_(x, TN_LOG2_E_1_, TN_EXP_ROUNDER_);
    const TN_R n = *rounded - TN_EXP_ROUNDER_;
    return TN_FMA_(n, -TN_LN2_2_, TN_FMA_(n, -TN_LN2_1_, x));
}

TN_MATHS_FN TN_R TN_F_(exp_near_zero)(TN_R r)
{
    return TN_FMA_(TN_FMA_(TN_EXP_POLYNOMIAL_(r), r, 1), r, 1);
}

TN_MATHS_FN TN_R TN_F_(exp)(TN_R x)
{
    TN_R rounded;
    const TN_R r = TN_F_(exp_split)(x, &rounded);
    return TN_F_(saturate)(x, TN_EXP_RANGE_, TN_F_(scale)(TN_F_(exp_near_zero)(r), rounded));
}

TN_MATHS_FN TN_R TN_F_(exp2)(TN_R x)
{
    const TN_R limit = TN_EITHER_(160.0F, 1090.0), rounded = x + TN_EXP_ROUNDER_;
    const TN_R r = (x - (rounded - TN_EXP_ROUNDER_)) * TN_LN2_1_;
    return TN_F_(saturate)(x, limit, TN_F_(scale)(TN_F_(exp_near_zero)(r), rounded));
}

/* (exp(x) - 1) / 4, which stays finite for as long as cosh(x) does. x is above -40, and not tiny.
 */
TN_MATHS_FN TN_R TN_F_(quarter_expm1)(TN_R x)
{
    TN_R rounded;
    const TN_R r = TN_F_(exp_split)(x, &rounded);
    const TN_R scale = TN_F_(power_of_two)(TN_BITS_(rounded) - TN_BIAS_ - 2);
    return TN_FMA_(scale, TN_FMA_(r * r, TN_EXP_POLYNOMIAL_(r), r), scale - (TN_R)0.25);
}

/* The end of a function that is x itself near zero, and overflows no later than cosh does. */
TN_MATHS_FN TN_R TN_F_(overflow_or_tiny)(TN_R x, TN_R value)
{
    const TN_R bounded = TN_PICK_(x < TN_EITHER_(89.6F, 710.6), value, x + TN_INFINITY_);
    return TN_PICK_(TN_ABS_(x) < (TN_R)0x1p-60, x, bounded);
}

TN_MATHS_FN TN_R TN_F_(expm1)(TN_R x)
{
    return TN_F_(overflow_or_tiny)(x, TN_PICK_(x < -40, -1, 4 * TN_F_(quarter_expm1)(x)));
}

/* With e = exp(a) - 1, sinh(a) is (e + e / (e + 1)) / 2. */
TN_MATHS_FN TN_R TN_F_(sinh)(TN_R x)
{
    const TN_R a = TN_ABS_(x), q = TN_F_(quarter_expm1)(a);
    const TN_R value = TN_FMA_(2, q, q / (q + (TN_R)0.25) * (TN_R)0.5);
    return TN_F_(negate_if)(TN_BITS_(x), TN_F_(overflow_or_tiny)(a, value));
}

TN_MATHS_FN TN_R TN_F_(cosh)(TN_R x)
{
    const TN_R a = TN_ABS_(x), half_exp = TN_FMA_(2, TN_F_(quarter_expm1)(a), (TN_R)0.5);
    return TN_PICK_(a < TN_EITHER_(89.6F, 710.6), half_exp + (TN_R)0.25 / half_exp,
                    a + TN_INFINITY_);
}

/* With e = exp(2 a) - 1, tanh(a) is e / (e + 2). */
TN_MATHS_FN TN_R TN_F_(tanh)(TN_R x)
{
    const TN_R a = TN_ABS_(x), q = TN_F_(quarter_expm1)(2 * a);
    const TN_R value = TN_PICK_(a > 20, 1, q / (q + (TN_R)0.5));
    return TN_F_(negate_if)(TN_BITS_(x), TN_PICK_(a > (TN_R)0x1p-60, value, a));
}

/* erfc(a) for a from 0 to where it underflows: exp(-a^2) times a factor that varies slowly. */
TN_MATHS_FN TN_R TN_F_(erfc_of_positive)(TN_R a)
{
    const TN_R inverse = 1 / (a + 4), t = TN_FMA_(-8, inverse, 1);
    const TN_R square = a * a, lost = TN_FMA_(a, a, -square);
    TN_R rounded;
    const TN_R r = TN_F_(exp_split)(-square, &rounded) - lost;
    return TN_F_(scale)(TN_ERFC_POLYNOMIAL_(t) * inverse * TN_F_(exp_near_zero)(r), rounded);
}

TN_MATHS_FN TN_R TN_F_(erfc)(TN_R x)
{
    const TN_R a = TN_ABS_(x);
    const TN_R tail = TN_PICK_(a < TN_EITHER_(10.5F, 27.5), TN_F_(erfc_of_positive)(a), 0);
    const TN_R value = TN_PICK_(x < 0, 2 - tail, tail);
    return TN_PICK_(x != x, x, TN_PICK_(a < (TN_R)0x1p-60, 1, value));
}

TN_MATHS_FN TN_R TN_F_(erf)(TN_R x)
{
    const TN_R a = TN_ABS_(x), square = a * a;
    const TN_R far = 1 - TN_PICK_(a < 6, TN_F_(erfc_of_positive)(a), 0);
    const TN_R value = TN_PICK_(a < 1, a * TN_ERF_POLYNOMIAL_(square), far);
    return TN_PICK_(x != x, x, TN_F_(negate_if)(TN_BITS_(x), value));
}
