/* sin, cos and tan. Include maths.h, not this file. */

/* The sine of so many quarter turns and r. The inner sum is never -0, so that of -0 is -0. */
TN_MATHS_FN TN_R TN_F_(reduced_sine)(TN_U turns, TN_R r)
{
    const TN_R square = r * r;
    const TN_R sine = TN_FMA_(r, TN_FMA_(square, TN_SIN_POLYNOMIAL_(square), 0), r);
    const TN_R cosine = TN_FMA_(square, TN_FMA_(square, TN_COS_POLYNOMIAL_(square), (TN_R)-0.5), 1);
    const TN_U is_even = (turns & 1) - 1;
    const TN_U size = TN_BITS_(cosine) ^ ((TN_BITS_(sine) ^ TN_BITS_(cosine)) & is_even);
    return TN_F_(negate_if)(turns << TN_EITHER_(30, 62), TN_FROM_BITS_(size));
}

/* The sine of x and so many more quarter turns. */
TN_MATHS_FN TN_R TN_F_(any_sine)(TN_U more, TN_R x)
{
    TN_U turns;
    const TN_R r = TN_F_(reduce_any_angle)(x, &turns);
    return TN_RARE_(!(TN_ABS_(x) < TN_INFINITY_)) ? TN_NAN_ : TN_F_(reduced_sine)(turns + more, r);
}

#if TN_MATHS_INLINED && defined(__x86_64__) && !defined(__clang__) && __GNUC__ <= 14
#include <tenon/dialect/maths/vector_calls.h>
#define TN_SINE_ TN_F_(call_sine)
#else
#define TN_SINE_ TN_F_(any_sine)
#endif

TN_MATHS_FN TN_R TN_F_(sin)(TN_R x)
{
    return TN_SINE_(0, x);
}

TN_MATHS_FN TN_R TN_F_(cos)(TN_R x)
{
    return TN_SINE_(1, x);
}

TN_MATHS_FN TN_R TN_F_(tan)(TN_R x)
{
    return TN_SINE_(0, x) / TN_SINE_(1, x);
}
