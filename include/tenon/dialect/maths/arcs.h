/* The inverse trigonometric functions. Include maths.h, not this file. */

TN_MATHS_FN TN_R TN_F_(add_quarter_turns)(TN_R _turns, TN_R _angle)
{
    return TN_FMA_(_turns, TN_HALF_PI_1_, TN_FMA_(_turns, TN_HALF_PI_2_, _angle));
}

/* asin(a) for a up to a half. From there to 1 it is acos(a), which is 2 asin(sqrt((1 - a) / 2)). */
TN_MATHS_FN TN_R TN_F_(asin_or_acos)(TN_R _a)
{
    const _Bool _is_near = _a <= (TN_R)0.5;
    const TN_R _square = TN_PICK_(_is_near, _a * _a, TN_FMA_(_a, (TN_R)-0.5, (TN_R)0.5));
    const TN_R _s = TN_PICK_(_is_near, _a, 2 * TN_SQRT_(_square));
    return TN_FMA_(_s * _square, TN_ASIN_POLYNOMIAL_(_square), _s);
}

TN_MATHS_FN TN_R TN_F_(asin)(TN_R _x)
{
    const TN_R _a = TN_ABS_(_x), _angle = TN_F_(asin_or_acos)(_a);
    const TN_R _value = TN_PICK_(_a <= (TN_R)0.5, _angle, TN_F_(add_quarter_turns)(1, -_angle));
    return TN_PICK_(_a <= 1, TN_F_(negate_if)(TN_BITS_(_x), _value), TN_NAN_);
}

TN_MATHS_FN TN_R TN_F_(acos)(TN_R _x)
{
    const TN_R _a = TN_ABS_(_x), _angle = TN_F_(negate_if)(TN_BITS_(_x), TN_F_(asin_or_acos)(_a));
    const _Bool _is_near = _a <= (TN_R)0.5;
    const TN_R _turns = TN_PICK_(_is_near, 1, TN_PICK_(_x < 0, 2, 0));
    return TN_PICK_(_a <= 1, TN_F_(add_quarter_turns)(_turns, TN_PICK_(_is_near, -_angle, _angle)),
                    TN_NAN_);
}

TN_MATHS_FN TN_R TN_F_(atan_near_zero)(TN_R _t)
{
    const TN_R _square = _t * _t;
    return TN_FMA_(_t * _square, TN_ATAN_POLYNOMIAL_(_square), _t);
}

/* The angle is measured from the nearest axis or diagonal, so that its tangent is at most a half.
 */
TN_MATHS_FN TN_R TN_F_(atan2)(TN_R _y, TN_R _x)
{
    TN_R _across = TN_ABS_(_x), _up = TN_ABS_(_y);
    const TN_R _sum = _across + _up;
    if (TN_RARE_(TN_F_(has_special_log)(_sum))) {
        /* The origin, an infinity or a point far out is replaced by one in the same direction. */
        const TN_R _near =
            TN_PICK_(_across == TN_INFINITY_, 1, TN_PICK_(_up == TN_INFINITY_, 0, _across / 2));
        _up = TN_PICK_(_up == TN_INFINITY_, 1, TN_PICK_(_across == TN_INFINITY_, 0, _up / 2));
        _across = TN_PICK_(_sum == 0, 1, _near);
    }
    const _Bool _is_steep = _up > 2 * _across, _is_flat = 2 * _up <= _across;
    const TN_R _over = TN_PICK_(_is_flat, _up, TN_PICK_(_is_steep, -_across, _up - _across));
    const TN_R _under = TN_PICK_(_is_flat, _across, TN_PICK_(_is_steep, _up, _up + _across));
    const TN_R _turns = TN_PICK_(_is_flat, 0, TN_PICK_(_is_steep, 1, (TN_R)0.5));

    /* Left of the y axis, the angle is taken from half a turn. */
    const TN_U _left = TN_BITS_(_x);
    const TN_R _value =
        TN_F_(add_quarter_turns)(1 + TN_F_(negate_if)(_left, _turns - 1),
                                 TN_F_(negate_if)(_left, TN_F_(atan_near_zero)(_over / _under)));
    return TN_F_(unless)(_sum != _sum, TN_NAN_, TN_F_(negate_if)(TN_BITS_(_y), _value));
}

TN_MATHS_FN TN_R TN_F_(atan)(TN_R _x)
{
    const TN_R _a = TN_ABS_(_x);
    const _Bool _is_steep = _a > 2, _is_flat = _a <= (TN_R)0.5;
    const TN_R _over = TN_PICK_(_is_flat, _a, TN_PICK_(_is_steep, -1, _a - 1));
    const TN_R _under = TN_PICK_(_is_flat, 1, TN_PICK_(_is_steep, _a, _a + 1));
    const TN_R _turns = TN_PICK_(_is_flat, 0, TN_PICK_(_is_steep, 1, (TN_R)0.5));
    const TN_R _value = TN_F_(add_quarter_turns)(_turns, TN_F_(atan_near_zero)(_over / _under));
    return TN_PICK_(_x != _x, _x, TN_F_(negate_if)(TN_BITS_(_x), _value));
}
