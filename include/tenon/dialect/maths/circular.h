/* sin, cos and tan. Include maths.h, not this file.
 *
 * |x| is split into n quarter turns and a rest r of at most about pi / 4. Polynomials give the sine
 * and cosine of r, and n chooses between them. Calls with one argument share all of that. */

/* Gives r, and n in the two highest bits of `turns`. */
TN_MATHS_FN TN_R TN_F_(reduce_angle)(TN_R x, TN_U *turns)
{
    const TN_R a = TN_ABS_(x), rounded = TN_FMA_(a, 1 / TN_HALF_PI_1_, TN_ROUNDER_);
    const TN_R n = rounded - TN_ROUNDER_;
    const TN_R r =
        TN_FMA_(n, -TN_HALF_PI_3_, TN_FMA_(n, -TN_HALF_PI_2_, TN_FMA_(n, -TN_HALF_PI_1_, a)));

    const _Bool is_huge = a >= TN_HUGE_ANGLE_;
    const TN_U packed = TN_BITS_(TN_F_(reduce_if_huge)(a));
    const TN_R ordinary_turns = TN_FROM_BITS_(TN_BITS_(rounded) << TN_EITHER_(30, 62));
    *turns = TN_BITS_(TN_PICK_(is_huge, TN_FROM_BITS_(packed << 1), ordinary_turns));
    return TN_PICK_(is_huge, TN_F_(unpack_angle)(packed), r);
}

TN_MATHS_FN TN_R TN_F_(sin_near_zero)(TN_R r)
{
    const TN_R square = r * r;
    return TN_FMA_(r * square, TN_SIN_POLYNOMIAL_(square), r);
}

TN_MATHS_FN TN_R TN_F_(cos_near_zero)(TN_R r)
{
    const TN_R square = r * r;
    return TN_FMA_(square, TN_FMA_(square, TN_COS_POLYNOMIAL_(square), (TN_R)-0.5), 1);
}

/* `odd` if the number of quarter turns is odd, and otherwise `even`. */
TN_MATHS_FN TN_R TN_F_(by_parity)(TN_U turns, TN_R odd, TN_R even)
{
    return TN_PICK_(TN_F_(negate_if)(turns << 1, 1) < 0, odd, even);
}

TN_MATHS_FN TN_R TN_F_(sin)(TN_R x)
{
    TN_U turns;
    const TN_R r = TN_F_(reduce_angle)(x, &turns);
    const TN_R size = TN_F_(by_parity)(turns, TN_F_(cos_near_zero)(r), TN_F_(sin_near_zero)(r));
    return TN_PICK_(TN_ABS_(x) < TN_INFINITY_, TN_F_(negate_if)(turns ^ TN_BITS_(x), size),
                    TN_NAN_);
}

TN_MATHS_FN TN_R TN_F_(cos)(TN_R x)
{
    TN_U turns;
    const TN_R r = TN_F_(reduce_angle)(x, &turns);
    const TN_R size = TN_F_(by_parity)(turns, TN_F_(sin_near_zero)(r), TN_F_(cos_near_zero)(r));
    return TN_PICK_(TN_ABS_(x) < TN_INFINITY_, TN_F_(negate_if)(turns ^ turns << 1, size), TN_NAN_);
}

TN_MATHS_FN TN_R TN_F_(tan)(TN_R x)
{
    TN_U turns;
    const TN_R r = TN_F_(reduce_angle)(x, &turns);
    const TN_R sine = TN_F_(sin_near_zero)(r), cosine = TN_F_(cos_near_zero)(r);
    const TN_R ratio =
        TN_F_(by_parity)(turns, cosine, sine) / TN_F_(by_parity)(turns, sine, cosine);
    return TN_PICK_(TN_ABS_(x) < TN_INFINITY_, TN_F_(negate_if)(turns << 1 ^ TN_BITS_(x), ratio),
                    TN_NAN_);
}
