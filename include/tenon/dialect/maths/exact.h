/* Work on bits, and the functions that have one right answer. Include maths.h, not this file. */

TN_MATHS_FN TN_U TN_BITS_(TN_R x)
{
    const union {
        TN_R real;
        TN_U bits;
    } both = {.real = x};
    return both.bits;
}

TN_MATHS_FN TN_R TN_FROM_BITS_(TN_U bits)
{
    const union {
        TN_R real;
        TN_U bits;
    } both = {.bits = bits};
    return both.real;
}

/* `condition ? yes : no` without a branch. The condition is 0 or 1. */
TN_MATHS_FN TN_R TN_PICK_(_Bool condition, TN_R yes, TN_R no)
{
#ifdef __clang__
    return condition ? yes : no;
#else
    return TN_FROM_BITS_(TN_BITS_(no) ^ ((TN_BITS_(yes) ^ TN_BITS_(no)) & -(TN_U)condition));
#endif
}

/* x, negated if the highest of these bits is set. */
TN_MATHS_FN TN_R TN_F_(negate_if)(TN_U bits, TN_R x)
{
    return TN_FROM_BITS_(TN_BITS_(x) ^ (bits & TN_SIGN_));
}

/* Two to the power of the low bits of `biased`, less the bias. */
TN_MATHS_FN TN_R TN_F_(power_of_two)(TN_U biased)
{
    return TN_FROM_BITS_(biased << TN_PLACES_);
}

TN_MATHS_FN TN_R TN_F_(fmin)(TN_R a, TN_R b)
{
    return TN_PICK_((a < b) | (b != b), a, b);
}

TN_MATHS_FN TN_R TN_F_(fmax)(TN_R a, TN_R b)
{
    return TN_PICK_((a > b) | (b != b), a, b);
}

TN_MATHS_FN TN_R TN_F_(fdim)(TN_R a, TN_R b)
{
    return TN_PICK_(__builtin_isunordered(a, b), TN_NAN_, TN_PICK_(a > b, a - b, 0));
}

/* Adding a half itself would round the number just below a half up to one. */
TN_MATHS_FN TN_R TN_F_(round)(TN_R x)
{
    const TN_R nearly_half = TN_EITHER_(0x1.fffffep-2F, 0x1.fffffffffffffp-2);
    return TN_F_(negate_if)(TN_BITS_(x), TN_BUILTIN_(trunc)(TN_ABS_(x) + nearly_half));
}
