/* Reduces an angle so large that three parts of pi are too few. Include maths.h, not this file.
 *
 * The answer is one number, the rest r with the quarter turns packed into it. They replace the two
 * highest bits of its exponent, which are otherwise always 01: no r is as large as 1, or so near to
 * zero as 2^-31 in float or 2^-63 in double. */

#define TN_HUGE_ANGLE_ TN_EITHER_(0x1p18F, 0x1p40)
#define TN_TURNS_AT_ TN_EITHER_(29, 61)

TN_MATHS_FN TN_R TN_F_(unpack_angle)(TN_U packed)
{
    return TN_FROM_BITS_((packed & ~((TN_U)3 << TN_TURNS_AT_)) | (TN_U)1 << TN_TURNS_AT_);
}

/* Quarter turns less the nearest whole turn, exactly. */
TN_MATHS_FN TN_R TN_F_(within_turn)(TN_R turns)
{
    return TN_FMA_(-4, TN_BUILTIN_(rint)((TN_R)0.25 * turns), turns);
}

/* Gives a + b, and adds the rounding error of that to *lost. */
TN_MATHS_FN TN_R TN_F_(two_sum)(TN_R a, TN_R b, TN_R *lost)
{
    const TN_R sum = a + b, from_b = sum - a;
    *lost += (a - (sum - from_b)) + (b - from_b);
    return sum;
}

/* Payne and Hanek's method. The high bits of the exponent choose a row of the table, and with it a
 * power 2^e for which the angle is m 2^e with a whole m. The row holds 2^e 2 / pi in four parts,
 * less a multiple of 4 that would only add whole turns. Products are kept exactly, as two numbers.
 */
TN_MATHS_FN TN_R TN_F_(reduce_huge)(TN_R a)
{
    static const TN_R table[] = {TN_QUARTER_TURNS_};
    const int row_at = TN_PLACES_ + TN_EITHER_(3, 5);
    const TN_U row = TN_BITS_(a) >> row_at & TN_EITHER_(15, 31);
    const TN_R m = TN_FROM_BITS_((TN_BITS_(a) & (((TN_U)1 << row_at) - 1)) +
                                 ((TN_U)(TN_BIAS_ + TN_PLACES_) << TN_PLACES_));
    const int at = 4 * (int)row;
    const TN_R first = m * table[at], second = m * table[at + 1], third = m * table[at + 2];

    TN_R early = 0, lost = TN_FMA_(m, table[at + 3], TN_FMA_(m, table[at + 2], -third));
    TN_R sum = TN_F_(within_turn)(first) + TN_F_(within_turn)(TN_FMA_(m, table[at], -first));
    sum = TN_F_(two_sum)(sum, TN_F_(within_turn)(second), &early);
    const TN_R rounded = sum + TN_ROUNDER_;
    sum = TN_F_(two_sum)(sum - (rounded - TN_ROUNDER_), TN_FMA_(m, table[at + 1], -second), &lost);
    sum = TN_F_(two_sum)(TN_F_(two_sum)(sum, third, &lost), early, &lost);

    const TN_R r = TN_FMA_(sum, TN_HALF_PI_1_, TN_FMA_(lost, TN_HALF_PI_1_, sum * TN_HALF_PI_2_));
    return TN_FROM_BITS_((TN_BITS_(r) ^ (TN_U)1 << TN_TURNS_AT_) | (TN_BITS_(rounded) & 3)
                                                                       << TN_TURNS_AT_);
}

/* reduce_if_huge(a) is reduce_huge(a) for a huge angle, and anything for another. */
#if TN_MATHS_INLINED && defined(__x86_64__) && !defined(__clang__) && __GNUC__ <= 14
#include <tenon/dialect/maths/vector_calls.h>
#else

/* Scalar code skips the work. A vector does it for every angle. */
TN_MATHS_FN TN_R TN_F_(reduce_if_huge)(TN_R a)
{
    return a >= TN_HUGE_ANGLE_ ? TN_F_(reduce_huge)(a) : a;
}

#endif
