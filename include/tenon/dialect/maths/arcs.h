/* The inverse trigonometric functions. Include maths.h, not this file. */

TN_MATHS_FN TN_R TN_F_(add_quarter_turns)(TN_R turns, TN_R angle)
{
    return TN_FMA_(turns, TN_HALF_PI_1_, TN_FMA_(turns, TN_HALF_PI_2_, angle));
}

/* asin(a) for a up to a half. From there to 1 it is acos(a), which is 2 asin(sqrt((1 - a) / 2)). */
TN_MATHS_FN TN_R TN_F_(asin_or_acos)(TN_R a)
{
    const _Bool is_near = a <= (TN_R)0.5;
    const TN_R square = TN_PICK_(is_near, a * a, TN_FMA_(a, (TN_R)-0.5, (TN_R)0.5));
    const TN_R s = TN_PICK_(is_near, a, 2 * TN_SQRT_(square));
    return TN_FMA_(s * square, TN_ASIN_POLYNOMIAL_(square), s);
}

TN_MATHS_FN TN_R TN_F_(asin)(TN_R x)
{
    const TN_R a = TN_ABS_(x), angle = TN_F_(asin_or_acos)(a);
    const TN_R value = TN_PICK_(a <= (TN_R)0.5, angle, TN_F_(add_quarter_turns)(1, -angle));
    return TN_PICK_(a <= 1, TN_F_(negate_if)(TN_BITS_(x), value), TN_NAN_);
}

TN_MATHS_FN TN_R TN_F_(acos)(TN_R x)
{
    const TN_R a = TN_ABS_(x), angle = TN_F_(negate_if)(TN_BITS_(x), TN_F_(asin_or_acos)(a));
    const _Bool is_near = a <= (TN_R)0.5;
    const TN_R turns = TN_PICK_(is_near, 1, TN_PICK_(x < 0, 2, 0));
    return TN_PICK_(a <= 1, TN_F_(add_quarter_turns)(turns, TN_PICK_(is_near, -angle, angle)),
                    TN_NAN_);
}

TN_MATHS_FN TN_R TN_F_(atan_near_zero)(TN_R t)
{
    const TN_R square = t * t;
    return TN_FMA_(t * square, TN_ATAN_POLYNOMIAL_(square), t);
}

/* The angle is measured from the nearest axis or diagonal, so that its tangent is at most a half.
 */
TN_MATHS_FN TN_R TN_F_(atan2)(TN_R y, TN_R x)
{
    TN_R across = TN_ABS_(x), up = TN_ABS_(y);
    const TN_R sum = across + up;
    if (TN_RARE_(TN_F_(has_special_log)(sum))) {
        /* The origin, an infinity or a point far out is replaced by one in the same direction. */
        const TN_R near =
            TN_PICK_(across == TN_INFINITY_, 1, TN_PICK_(up == TN_INFINITY_, 0, across / 2));
        up = TN_PICK_(up == TN_INFINITY_, 1, TN_PICK_(across == TN_INFINITY_, 0, up / 2));
        across = TN_PICK_(sum == 0, 1, near);
    }
    const _Bool is_steep = up > 2 * across, is_flat = 2 * up <= across;
    const TN_R over = TN_PICK_(is_flat, up, TN_PICK_(is_steep, -across, up - across));
    const TN_R under = TN_PICK_(is_flat, across, TN_PICK_(is_steep, up, up + across));
    const TN_R turns = TN_PICK_(is_flat, 0, TN_PICK_(is_steep, 1, (TN_R)0.5));

    /* Left of the y axis, the angle is taken from half a turn. */
    const TN_U left = TN_BITS_(x);
    const TN_R value =
        TN_F_(add_quarter_turns)(1 + TN_F_(negate_if)(left, turns - 1),
                                 TN_F_(negate_if)(left, TN_F_(atan_near_zero)(over / under)));
    return TN_RARE_(sum != sum) ? TN_NAN_ : TN_F_(negate_if)(TN_BITS_(y), value);
}

TN_MATHS_FN TN_R TN_F_(atan)(TN_R x)
{
    const TN_R a = TN_ABS_(x);
    const _Bool is_steep = a > 2, is_flat = a <= (TN_R)0.5;
    const TN_R over = TN_PICK_(is_flat, a, TN_PICK_(is_steep, -1, a - 1));
    const TN_R under = TN_PICK_(is_flat, 1, TN_PICK_(is_steep, a, a + 1));
    const TN_R turns = TN_PICK_(is_flat, 0, TN_PICK_(is_steep, 1, (TN_R)0.5));
    const TN_R value = TN_F_(add_quarter_turns)(turns, TN_F_(atan_near_zero)(over / under));
    return TN_PICK_(x != x, x, TN_F_(negate_if)(TN_BITS_(x), value));
}
