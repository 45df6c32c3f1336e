/* Splits an angle into n quarter turns and a rest r of at most about pi / 4. Include maths.h, not
 * this file.
 *
 * Each function gives r, and n in the low bits of `_turns`. Some angles come very near to a
 * multiple of pi / 2, so r needs 55 binary places in float and 116 in double. */

#define TN_HUGE_ANGLE_ TN_EITHER_(0x1p18F, 0x1p40)

/* Below TN_HUGE_ANGLE_, three parts of pi are enough. */
TN_MATHS_FN TN_R TN_F_(reduce_angle)(TN_R _x, TN_U *_turns)
{
    const TN_R _rounded = TN_FMA_(_x, TN_TWO_OVER_PI_1_, TN_ROUNDER_), _n = _rounded - TN_ROUNDER_;
    *_turns = TN_BITS_(_rounded);
    return TN_FMA_(_n, -TN_HALF_PI_3_,
                   TN_FMA_(_n, -TN_HALF_PI_2_, TN_FMA_(_n, -TN_HALF_PI_1_, _x)));
}

/* The rest is Payne and Hanek's method. A huge angle is a multiple of a large power of two, so the
 * leading bits of 2 / pi only add whole turns. Its size chooses the bits that matter. */
#if TN_EITHER_(1, 0)

TN_MATHS_FN void tn_maths_choose_bits(_Bool _condition, double _high, double _low, double *_bits)
{
    _bits[0] = tn_maths_pick(_condition, _high, _bits[0]);
    _bits[1] = tn_maths_pick(_condition, _low, _bits[1]);
}

TN_MATHS_FN float tn_maths_reduce_any_anglef(float _x, uint32_t *_turns)
{
    if (!TN_RARE_(TN_ABS_(_x) >= TN_HUGE_ANGLE_))
        return tn_maths_reduce_anglef(_x, _turns);
    const double _wide = _x, _size = __builtin_fabs(_wide), _rounder = 0x1.8p52;
    double _bits[] = {TN_QUARTER_TURNS_FROM_0_};
    tn_maths_choose_bits(_size >= 0x1p44, TN_QUARTER_TURNS_FROM_44_, _bits);
    tn_maths_choose_bits(_size >= 0x1p65, TN_QUARTER_TURNS_FROM_65_, _bits);
    tn_maths_choose_bits(_size >= 0x1p86, TN_QUARTER_TURNS_FROM_86_, _bits);
    tn_maths_choose_bits(_size >= 0x1p107, TN_QUARTER_TURNS_FROM_107_, _bits);
    const double _rounded = __builtin_fma(_wide, _bits[0], _rounder);
    const double _rest =
        __builtin_fma(_wide, _bits[1], __builtin_fma(_wide, _bits[0], _rounder - _rounded));
    *_turns = (uint32_t)tn_maths_bits(_rounded);
    return (float)(_rest * 1.5707963267948966);
}

#else

/* Quarter turns less the nearest whole turn, exactly. */
TN_MATHS_FN double tn_maths_within_turn(double _turns)
{
    return TN_FMA_(-4, TN_BUILTIN_(rint)(0.25 * _turns), _turns);
}

/* Gives a + b, and adds the rounding error of that to *_lost. */
TN_MATHS_FN double tn_maths_two_sum(double _a, double _b, double *_lost)
{
    const double _sum = _a + _b, _from_b = _sum - _a;
    *_lost += (_a - (_sum - _from_b)) + (_b - _from_b);
    return _sum;
}

/* Five bits of the exponent choose a row of the table, and with it a power 2^e for which x is m 2^e
 * with a whole m. The row holds 2^e 2 / pi in four parts. Products are kept exactly, as two
 * numbers. */
TN_MATHS_FN double tn_maths_reduce_any_angle(double _x, uint64_t *_turns)
{
    static const double _table[] = {TN_QUARTER_TURNS_};
    const uint64_t _row_bits = UINT64_C(63) << 57, _at = 4 * (TN_BITS_(_x) >> 57 & 31);
    const double _a = _table[_at], _b = _table[_at + 1], _c = _table[_at + 2], _d = _table[_at + 3];

    /* clang vectorises these loads only if they are used before the branch. */
#ifdef __clang__
    _x -= TN_ABS_(0 * TN_FMA_(_a, _b, _c) * _d);
#endif
    if (!TN_RARE_(TN_ABS_(_x) >= TN_HUGE_ANGLE_))
        return tn_maths_reduce_angle(_x, _turns);

    const double _m = TN_FROM_BITS_((TN_BITS_(_x) & ~_row_bits) + TN_BITS_(0x1p52));
    const double _first = _m * _a, _second = _m * _b, _third = _m * _c;
    double _early = 0, _lost = TN_FMA_(_m, _d, TN_FMA_(_m, _c, -_third));
    double _sum = tn_maths_within_turn(_first) + tn_maths_within_turn(TN_FMA_(_m, _a, -_first));
    _sum = tn_maths_two_sum(_sum, tn_maths_within_turn(_second), &_early);
    const double _rounded = _sum + TN_ROUNDER_;
    _sum = tn_maths_two_sum(_sum - (_rounded - TN_ROUNDER_), TN_FMA_(_m, _b, -_second), &_lost);
    _sum = tn_maths_two_sum(tn_maths_two_sum(_sum, _third, &_lost), _early, &_lost);
    *_turns = TN_BITS_(_rounded);
    return TN_FMA_(_sum, TN_HALF_PI_1_, TN_FMA_(_lost, TN_HALF_PI_1_, _sum * TN_HALF_PI_2_));
}

#endif
