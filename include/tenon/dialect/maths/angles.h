/* Splits an angle into n quarter turns and a rest r of at most about pi / 4. Include maths.h, not
 * this file.
 *
 * Each function gives r, and n in the low bits of `turns`. Some angles come very near to a multiple
 * of pi / 2, so r needs 55 binary places in float and 116 in double. */

#define TN_HUGE_ANGLE_ TN_EITHER_(0x1p18F, 0x1p40)

/* Below TN_HUGE_ANGLE_, three parts of pi are enough. */
TN_MATHS_FN TN_R TN_F_(reduce_angle)(TN_R x, TN_U *turns)
{
    const TN_R rounded = TN_FMA_(x, TN_TWO_OVER_PI_1_, TN_ROUNDER_), n = rounded - TN_ROUNDER_;
    *turns = TN_BITS_(rounded);
    return TN_FMA_(n, -TN_HALF_PI_3_, TN_FMA_(n, -TN_HALF_PI_2_, TN_FMA_(n, -TN_HALF_PI_1_, x)));
}

/* The rest is Payne and Hanek's method. A huge angle is a multiple of a large power of two, so the
 * leading bits of 2 / pi only add whole turns. Its size chooses the bits that matter. */
#if TN_EITHER_(1, 0)

TN_MATHS_FN void tn_maths_choose_bits(_Bool condition, double high, double low, double *bits)
{
    bits[0] = tn_maths_pick(condition, high, bits[0]);
    bits[1] = tn_maths_pick(condition, low, bits[1]);
}

TN_MATHS_FN float tn_maths_reduce_any_anglef(float x, uint32_t *turns)
{
    if (!TN_RARE_(TN_ABS_(x) >= TN_HUGE_ANGLE_))
        return tn_maths_reduce_anglef(x, turns);
    const double wide = x, size = __builtin_fabs(wide), rounder = 0x1.8p52;
    double bits[] = {TN_QUARTER_TURNS_FROM_0_};
    tn_maths_choose_bits(size >= 0x1p44, TN_QUARTER_TURNS_FROM_44_, bits);
    tn_maths_choose_bits(size >= 0x1p65, TN_QUARTER_TURNS_FROM_65_, bits);
    tn_maths_choose_bits(size >= 0x1p86, TN_QUARTER_TURNS_FROM_86_, bits);
    tn_maths_choose_bits(size >= 0x1p107, TN_QUARTER_TURNS_FROM_107_, bits);
    const double rounded = __builtin_fma(wide, bits[0], rounder);
    const double rest =
        __builtin_fma(wide, bits[1], __builtin_fma(wide, bits[0], rounder - rounded));
    *turns = (uint32_t)tn_maths_bits(rounded);
    return (float)(rest * 1.5707963267948966);
}

#else

/* Quarter turns less the nearest whole turn, exactly. */
TN_MATHS_FN double tn_maths_within_turn(double turns)
{
    return TN_FMA_(-4, TN_BUILTIN_(rint)(0.25 * turns), turns);
}

/* Gives a + b, and adds the rounding error of that to *lost. */
TN_MATHS_FN double tn_maths_two_sum(double a, double b, double *lost)
{
    const double sum = a + b, from_b = sum - a;
    *lost += (a - (sum - from_b)) + (b - from_b);
    return sum;
}

/* Five bits of the exponent choose a row of the table, and with it a power 2^e for which x is m 2^e
 * with a whole m. The row holds 2^e 2 / pi in four parts. Products are kept exactly, as two
 * numbers. */
TN_MATHS_FN double tn_maths_reduce_any_angle(double x, uint64_t *turns)
{
    static const double table[] = {TN_QUARTER_TURNS_};
    const uint64_t row_bits = UINT64_C(63) << 57, at = 4 * (TN_BITS_(x) >> 57 & 31);
    const double a = table[at], b = table[at + 1], c = table[at + 2], d = table[at + 3];

    /* clang vectorises these loads only if both sides of the branch use them. */
    if (!TN_RARE_(TN_ABS_(x) >= TN_HUGE_ANGLE_))
        return tn_maths_reduce_angle(x - TN_ABS_(0 * TN_FMA_(a, b, c) * d), turns);

    const double m = TN_FROM_BITS_((TN_BITS_(x) & ~row_bits) + TN_BITS_(0x1p52));
    const double first = m * a, second = m * b, third = m * c;
    double early = 0, lost = TN_FMA_(m, d, TN_FMA_(m, c, -third));
    double sum = tn_maths_within_turn(first) + tn_maths_within_turn(TN_FMA_(m, a, -first));
    sum = tn_maths_two_sum(sum, tn_maths_within_turn(second), &early);
    const double rounded = sum + TN_ROUNDER_;
    sum = tn_maths_two_sum(sum - (rounded - TN_ROUNDER_), TN_FMA_(m, b, -second), &lost);
    sum = tn_maths_two_sum(tn_maths_two_sum(sum, third, &lost), early, &lost);
    *turns = TN_BITS_(rounded);
    return TN_FMA_(sum, TN_HALF_PI_1_, TN_FMA_(lost, TN_HALF_PI_1_, sum * TN_HALF_PI_2_));
}

#endif
