/* pow, cbrt and hypot. Include maths.h, not this file. */

#if TN_EITHER_(0, 1)

/* a^y to a little more than a float's precision, for floats a and y. `exponent` is its log2. */
TN_MATHS_FN double tn_maths_short_pow(double a, double y, double *exponent)
{
    double k;
    const double f = tn_maths_log_split_normal(a, TN_ROUNDER_ + TN_BIAS_, &k);
    const double s = f / (2 + f), square = s * s;
    const double logarithm = TN_FMA_(s, TN_SHORT_LOG_POLYNOMIAL_(square), k);
    const double rounded = TN_FMA_(y, logarithm, TN_ROUNDER_);
    const double r = TN_FMA_(y, logarithm, TN_ROUNDER_ - rounded);
    const double power = TN_FMA_(r, TN_SHORT_EXP_POLYNOMIAL_(r), 1);
    *exponent = y * logarithm;
    return TN_FROM_BITS_(TN_BITS_(power) + (TN_BITS_(rounded) << TN_PLACES_));
}

/* log(x) for a finite x above zero, as the sum of the result and *low. That has about ten bits more
 * than the type, which pow loses when it multiplies. The method is that of logarithms.h. */
TN_MATHS_FN TN_R TN_F_(long_log)(TN_R x, TN_R *low)
{
    TN_R k;
    const TN_R f = TN_F_(log_split)(x, &k);
    const TN_R s = f / (2 + f), square = s * s, cube = square * s;
    const TN_R cube_lost = TN_FMA_(TN_FMA_(s, s, -square), s, TN_FMA_(square, s, -cube));

    /* What rounding the quotient s has cost is the division's remainder over 1 + s. */
    const TN_R remainder = TN_FMA_(-s, f, TN_FMA_(-2, s, f));
    TN_R rest = TN_FMA_(-s, remainder, remainder);
    rest = TN_FMA_(rest, TN_FMA_(square, square, square), rest);
    rest = TN_FMA_(cube_lost, TN_TWO_THIRDS_1_, TN_FMA_(k, TN_LN2_2_, rest));
    rest = TN_FMA_(cube, TN_FMA_(square, TN_POW_POLYNOMIAL_(square), TN_TWO_THIRDS_2_), rest);

    /* The large terms are k log(2), 2 s and 2 s^3 / 3. Each sum's rounding error joins the rest. */
    const TN_R whole = k * TN_LN2_1_, first = TN_FMA_(2, s, whole);
    const TN_R second = TN_FMA_(cube, TN_TWO_THIRDS_1_, first);
    rest += TN_FMA_(2, s, TN_FMA_(k, TN_LN2_1_, -first));
    rest += TN_FMA_(cube, TN_TWO_THIRDS_1_, first - second);
    const TN_R high = second + rest;
    *low = second - high + rest;
    return high;
}

/* exp(x + low), to so little over half an ulp that a power which the type can hold is exact. */
TN_MATHS_FN TN_R TN_F_(long_exp)(TN_R x, TN_R low)
{
    const TN_R rounded = TN_FMA_(x, TN_LOG2_E_1_, TN_EXP_ROUNDER_), n = rounded - TN_EXP_ROUNDER_;
    const TN_R r_high = TN_FMA_(n, -TN_LN2_1_, x), r_low = TN_FMA_(n, -TN_LN2_2_, low);
    const TN_R r = r_high + r_low, first = 1 + r_high;
    const TN_R rest = TN_FMA_(r * r, TN_EXP_POLYNOMIAL_(r), 1 - first + r_high + r_low);
    return TN_F_(scale)(first + rest, rounded);
}

/* a^y for a finite a above zero. It holds if |*exponent| is below TN_POW_RANGE_. */
TN_MATHS_FN double tn_maths_ordinary_pow(double a, double y, double *exponent)
{
    double low;
    const double high = tn_maths_long_log(a, &low);
    *exponent = y * high;
    return tn_maths_long_exp(*exponent, TN_FMA_(y, low, TN_FMA_(y, high, -*exponent)));
}

#else

TN_MATHS_FN float tn_maths_ordinary_powf(float a, float y, float *exponent)
{
    double wide;
    const float power = (float)tn_maths_short_pow(a, y, &wide);
    *exponent = (float)wide;
    return power;
}

#endif

#define TN_POW_RANGE_ TN_EITHER_(160.0F, 750.0)

/* x^y where x is not a finite number above zero, or the result is out of range. */
TN_MATHS_FN TN_R TN_F_(special_pow)(TN_R x, TN_R y, TN_R ordinary, TN_R exponent)
{
    const TN_R a = TN_ABS_(x), half = (TN_R)0.5 * y;
    const _Bool is_in_range = (TN_ABS_(exponent) < TN_POW_RANGE_) & (a > 0) & (a < TN_INFINITY_);
    const TN_R extreme = TN_PICK_(TN_F_(negate_if)(TN_BITS_(y), a - 1) > 0, TN_INFINITY_, 0);
    const TN_R size = TN_PICK_(is_in_range, ordinary, TN_PICK_(a == 1, 1, extreme));
    const _Bool is_whole = TN_BUILTIN_(rint)(y) == y;
    const TN_R sign = TN_PICK_(is_whole & (TN_BUILTIN_(rint)(half) != half), x, 0);
    const _Bool is_undefined =
        __builtin_isunordered(x, y) | ((x < 0) & (a < TN_INFINITY_) & !is_whole);
    const TN_R value = TN_PICK_(is_undefined, TN_NAN_, TN_F_(negate_if)(TN_BITS_(sign), size));
    return TN_PICK_((y == 0) | (x == 1), 1, value);
}

/* A square is one product, so that with a constant 2 the compiler drops all the rest. */
TN_MATHS_FN TN_R TN_F_(pow)(TN_R x, TN_R y)
{
    TN_R exponent, power = TN_F_(ordinary_pow)(TN_ABS_(x), y, &exponent);
    if (TN_RARE_(TN_F_(has_special_log)(x) | !(TN_ABS_(exponent) < TN_POW_RANGE_)))
        power = TN_F_(special_pow)(x, y, power, exponent);
    return TN_RARE_(y == 2) ? TN_FMA_(x, x, 0) : power;
}

/* |x| is 2^(3 n + j) (1 + f), with j one of -1, 0 and 1. A guess at the root of 2^j (1 + f) gets
 * one step of Halley's method, which triples its digits. */
TN_MATHS_FN TN_R TN_F_(cbrt)(TN_R x)
{
    const TN_R a = TN_ABS_(x), rounder = TN_ROUNDER_ + TN_BIAS_;
    TN_R k;
    const TN_R f = TN_F_(log_split)(a, &k), rounded = TN_FMA_(k, (TN_R)1 / 3, rounder);
    const TN_R j = TN_FMA_(-3, rounded - rounder, k);
    const TN_R cube = (1 + f) * TN_F_(power_of_two)(TN_BITS_(j + rounder));
    const TN_R root_of_power = TN_FMA_(TN_FMA_(j, (TN_R)0.0268107879, (TN_R)0.233110262), j, 1);
    const TN_R guess = TN_CBRT_POLYNOMIAL_(f) * root_of_power, square = guess * guess;
    const TN_R miss =
        TN_FMA_(-TN_FMA_(guess, guess, -square), guess, TN_FMA_(-square, guess, cube));
    const TN_R root = TN_FMA_(guess, miss / TN_FMA_(2 * square, guess, cube), guess);
    const TN_R value = root * TN_F_(power_of_two)(TN_BITS_(rounded));
    return TN_PICK_((a > 0) & (a < TN_INFINITY_), TN_F_(negate_if)(TN_BITS_(x), value), x);
}

/* The sides are scaled if the longer one's square would overflow or underflow. */
TN_MATHS_FN TN_R TN_F_(hypot)(TN_R x, TN_R y)
{
    const TN_R a = TN_ABS_(x), b = TN_ABS_(y), sum = a + b;
    const TN_R limit = TN_EITHER_(0x1p40F, 0x1p400), factor = TN_EITHER_(0x1p90F, 0x1p700);
    TN_R longer = TN_PICK_(a > b, a, b), shorter = TN_PICK_(a > b, b, a), unscale = 1;
    if (TN_RARE_(TN_BITS_(sum) - TN_BITS_(1 / limit) > TN_BITS_(limit) - TN_BITS_(1 / limit))) {
        const TN_R scale = TN_PICK_(sum > 1, 1 / factor, factor);
        unscale = TN_PICK_(sum > 1, factor, 1 / factor);
        const TN_R not_finite =
            TN_PICK_((a == TN_INFINITY_) | (b == TN_INFINITY_), TN_INFINITY_, TN_NAN_);
        longer = TN_PICK_(sum == sum, longer * scale, not_finite);
        shorter = TN_PICK_(sum == sum, shorter * scale, 0);
    }
    return TN_FMA_(TN_SQRT_(TN_FMA_(longer, longer, shorter * shorter)), unscale, 0);
}
