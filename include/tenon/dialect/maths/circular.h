/* sin, cos and tan. Include maths.h, not this file. */

/* The sine of so many quarter turns and r. The inner sum is never -0, so that of -0 is -0. */
TN_MATHS_FN TN_R TN_F_(reduced_sine)(TN_U _turns, TN_R _r)
{
    const TN_R _square = _r * _r;
    const TN_R _sine = TN_FMA_(_r, TN_FMA_(_square, TN_SIN_POLYNOMIAL_(_square), 0), _r);
    const TN_R _cosine =
        TN_FMA_(_square, TN_FMA_(_square, TN_COS_POLYNOMIAL_(_square), (TN_R)-0.5), 1);
    const TN_U _is_even = (_turns & 1) - 1;
    const TN_U _size = TN_BITS_(_cosine) ^ ((TN_BITS_(_sine) ^ TN_BITS_(_cosine)) & _is_even);
    return TN_F_(negate_if)(_turns << TN_EITHER_(30, 62), TN_FROM_BITS_(_size));
}

/* The sine of x and so many more quarter turns. */
TN_MATHS_FN TN_R TN_F_(any_sine)(TN_U _more, TN_R _x)
{
    TN_U _turns;
    const TN_R _r = TN_F_(reduce_any_angle)(_x, &_turns);
    return TN_F_(unless)(!(TN_ABS_(_x) < TN_INFINITY_), TN_NAN_,
                         TN_F_(reduced_sine)(_turns + _more, _r));
}

#if TN_MATHS_INLINED && defined(__x86_64__) && !defined(__clang__) && __GNUC__ <= 14 && \
    !defined(TN_NAMES_SCALB)
#include <tenon/dialect/maths/vector_calls.h>
#define TN_SINE_ TN_F_(call_sine)
#else
#define TN_SINE_ TN_F_(any_sine)
#endif

TN_MATHS_FN TN_R TN_F_(sin)(TN_R _x)
{
    return TN_SINE_(0, _x);
}

TN_MATHS_FN TN_R TN_F_(cos)(TN_R _x)
{
    return TN_SINE_(1, _x);
}

TN_MATHS_FN TN_R TN_F_(tan)(TN_R _x)
{
    return TN_SINE_(0, _x) / TN_SINE_(1, _x);
}
