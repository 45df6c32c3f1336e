/* pow, cbrt and hypot. Include maths.h, not this file. */

#if TN_EITHER_(0, 1)

/* a^y to a little more than a float's precision, for floats a and y. `_exponent` is its log2. */
TN_MATHS_FN double tn_maths_short_pow(double _a, double _y, double *_exponent)
{
    double _k;
    const double _f = tn_maths_log_split_normal(_a, TN_ROUNDER_ + TN_BIAS_, &_k);
    const double _s = _f / (2 + _f), _square = _s * _s;
    const double _logarithm = TN_FMA_(_s, TN_SHORT_LOG_POLYNOMIAL_(_square), _k);
    const double _rounded = TN_FMA_(_y, _logarithm, TN_ROUNDER_);
    const double _r = TN_FMA_(_y, _logarithm, TN_ROUNDER_ - _rounded);
    const double _power = TN_FMA_(_r, TN_SHORT_EXP_POLYNOMIAL_(_r), 1);
    *_exponent = _y * _logarithm;
    return TN_FROM_BITS_(TN_BITS_(_power) + (TN_BITS_(_rounded) << TN_PLACES_));
}

/* log(x) for a finite x above zero, as the sum of the result and *_low. That has about ten bits
 * more than the type, which pow loses when it multiplies. The method is that of logarithms.h. */
TN_MATHS_FN TN_R TN_F_(long_log)(TN_R _x, TN_R *_low)
{
    TN_R _k;
    const TN_R _f = TN_F_(log_split)(_x, &_k);
    const TN_R _s = _f / (2 + _f), _square = _s * _s, _cube = _square * _s;
    const TN_R _cube_lost = TN_FMA_(TN_FMA_(_s, _s, -_square), _s, TN_FMA_(_square, _s, -_cube));

    /* What rounding the quotient s has cost is the division's remainder over 1 + s. */
    const TN_R _remainder = TN_FMA_(-_s, _f, TN_FMA_(-2, _s, _f));
    TN_R _rest = TN_FMA_(-_s, _remainder, _remainder);
    _rest = TN_FMA_(_rest, TN_FMA_(_square, _square, _square), _rest);
    _rest = TN_FMA_(_cube_lost, TN_TWO_THIRDS_1_, TN_FMA_(_k, TN_LN2_2_, _rest));
    _rest = TN_FMA_(_cube, TN_FMA_(_square, TN_POW_POLYNOMIAL_(_square), TN_TWO_THIRDS_2_), _rest);

    /* The large terms are k log(2), 2 s and 2 s^3 / 3. Each sum's rounding error joins the rest. */
    const TN_R _whole = _k * TN_LN2_1_, _first = TN_FMA_(2, _s, _whole);
    const TN_R _second = TN_FMA_(_cube, TN_TWO_THIRDS_1_, _first);
    _rest += TN_FMA_(2, _s, TN_FMA_(_k, TN_LN2_1_, -_first));
    _rest += TN_FMA_(_cube, TN_TWO_THIRDS_1_, _first - _second);
    const TN_R _high = _second + _rest;
    *_low = _second - _high + _rest;
    return _high;
}

/* exp(x + low), to so little over half an ulp that a power which the type can hold is exact. */
TN_MATHS_FN TN_R TN_F_(long_exp)(TN_R _x, TN_R _low)
{
    const TN_R _rounded = TN_FMA_(_x, TN_LOG2_E_1_, TN_EXP_ROUNDER_),
               _n = _rounded - TN_EXP_ROUNDER_;
    const TN_R _r_high = TN_FMA_(_n, -TN_LN2_1_, _x), _r_low = TN_FMA_(_n, -TN_LN2_2_, _low);
    const TN_R _r = _r_high + _r_low, _first = 1 + _r_high;
    const TN_R _rest = TN_FMA_(_r * _r, TN_EXP_POLYNOMIAL_(_r), 1 - _first + _r_high + _r_low);
    return TN_F_(scale)(_first + _rest, _rounded);
}

/* a^y for a finite a above zero. It holds if |*_exponent| is below TN_POW_RANGE_. */
TN_MATHS_FN double tn_maths_ordinary_pow(double _a, double _y, double *_exponent)
{
    double _low;
    const double _high = tn_maths_long_log(_a, &_low);
    *_exponent = _y * _high;
    return tn_maths_long_exp(*_exponent, TN_FMA_(_y, _low, TN_FMA_(_y, _high, -*_exponent)));
}

#else

TN_MATHS_FN float tn_maths_ordinary_powf(float _a, float _y, float *_exponent)
{
    double _wide;
    const float _power = (float)tn_maths_short_pow(_a, _y, &_wide);
    *_exponent = (float)_wide;
    return _power;
}

#endif

#define TN_POW_RANGE_ TN_EITHER_(160.0F, 750.0)

/* x^y where x is not a finite number above zero, or the result is out of range. */
TN_MATHS_FN TN_R TN_F_(special_pow)(TN_R _x, TN_R _y, TN_R _ordinary, TN_R _exponent)
{
    const TN_R _a = TN_ABS_(_x), _half = (TN_R)0.5 * _y;
    const _Bool _is_in_range =
        (TN_ABS_(_exponent) < TN_POW_RANGE_) & (_a > 0) & (_a < TN_INFINITY_);
    const TN_R _extreme = TN_PICK_(TN_F_(negate_if)(TN_BITS_(_y), _a - 1) > 0, TN_INFINITY_, 0);
    const TN_R _size = TN_PICK_(_is_in_range, _ordinary, TN_PICK_(_a == 1, 1, _extreme));
    const _Bool _is_whole = TN_BUILTIN_(rint)(_y) == _y;
    const TN_R _sign = TN_PICK_(_is_whole & (TN_BUILTIN_(rint)(_half) != _half), _x, 0);
    const _Bool _is_undefined =
        __builtin_isunordered(_x, _y) | ((_x < 0) & (_a < TN_INFINITY_) & !_is_whole);
    const TN_R _value = TN_PICK_(_is_undefined, TN_NAN_, TN_F_(negate_if)(TN_BITS_(_sign), _size));
    return TN_PICK_((_y == 0) | (_x == 1), 1, _value);
}

/* A square is one product, so that with a constant 2 the compiler drops all the rest. */
TN_MATHS_FN TN_R TN_F_(pow)(TN_R _x, TN_R _y)
{
    TN_R _exponent, _power = TN_F_(ordinary_pow)(TN_ABS_(_x), _y, &_exponent);
    if (TN_RARE_(TN_F_(has_special_log)(_x) | !(TN_ABS_(_exponent) < TN_POW_RANGE_)))
        _power = TN_F_(special_pow)(_x, _y, _power, _exponent);
    return TN_F_(unless)(_y == 2, TN_FMA_(_x, _x, 0), _power);
}

/* |x| is 2^(3 n + j) (1 + f), with j one of -1, 0 and 1. A guess at the root of 2^j (1 + f) gets
 * one step of Halley's method, which triples its digits. */
TN_MATHS_FN TN_R TN_F_(cbrt)(TN_R _x)
{
    const TN_R _a = TN_ABS_(_x), _rounder = TN_ROUNDER_ + TN_BIAS_;
    TN_R _k;
    const TN_R _f = TN_F_(log_split)(_a, &_k), _rounded = TN_FMA_(_k, (TN_R)1 / 3, _rounder);
    const TN_R _j = TN_FMA_(-3, _rounded - _rounder, _k);
    const TN_R _cube = (1 + _f) * TN_F_(power_of_two)(TN_BITS_(_j + _rounder));
    const TN_R _root_of_power = TN_FMA_(TN_FMA_(_j, (TN_R)0.0268107879, (TN_R)0.233110262), _j, 1);
    const TN_R _guess = TN_CBRT_POLYNOMIAL_(_f) * _root_of_power, _square = _guess * _guess;
    const TN_R _miss =
        TN_FMA_(-TN_FMA_(_guess, _guess, -_square), _guess, TN_FMA_(-_square, _guess, _cube));
    const TN_R _root = TN_FMA_(_guess, _miss / TN_FMA_(2 * _square, _guess, _cube), _guess);
    const TN_R _value = _root * TN_F_(power_of_two)(TN_BITS_(_rounded));
    return TN_PICK_((_a > 0) & (_a < TN_INFINITY_), TN_F_(negate_if)(TN_BITS_(_x), _value), _x);
}

/* The sides are scaled if the longer one's square would overflow or underflow. */
TN_MATHS_FN TN_R TN_F_(hypot)(TN_R _x, TN_R _y)
{
    const TN_R _a = TN_ABS_(_x), _b = TN_ABS_(_y), _sum = _a + _b;
    const TN_R _limit = TN_EITHER_(0x1p40F, 0x1p400), _factor = TN_EITHER_(0x1p90F, 0x1p700);
    TN_R _longer = TN_PICK_(_a > _b, _a, _b), _shorter = TN_PICK_(_a > _b, _b, _a), _unscale = 1;
    if (TN_RARE_(TN_BITS_(_sum) - TN_BITS_(1 / _limit) > TN_BITS_(_limit) - TN_BITS_(1 / _limit))) {
        const TN_R _scale = TN_PICK_(_sum > 1, 1 / _factor, _factor);
        _unscale = TN_PICK_(_sum > 1, _factor, 1 / _factor);
        const TN_R _not_finite =
            TN_PICK_((_a == TN_INFINITY_) | (_b == TN_INFINITY_), TN_INFINITY_, TN_NAN_);
        _longer = TN_PICK_(_sum == _sum, _longer * _scale, _not_finite);
        _shorter = TN_PICK_(_sum == _sum, _shorter * _scale, 0);
    }
    return TN_FMA_(TN_SQRT_(TN_FMA_(_longer, _longer, _shorter * _shorter)), _unscale, 0);
}
