/* Work on bits, and the functions that have one right answer. Include maths.h, not this file. */

TN_MATHS_FN TN_U TN_BITS_(TN_R _x)
{
    const union {
        TN_R _real;
        TN_U _bits;
    } _both = {._real = _x};
    return _both._bits;
}

TN_MATHS_FN TN_R TN_FROM_BITS_(TN_U _bits)
{
    const union {
        TN_R _real;
        TN_U _bits;
    } _both = {._bits = _bits};
    return _both._real;
}

/* A choice without a branch. clang makes none of the plain form, but gcc would. */
TN_MATHS_FN TN_R TN_PICK_(_Bool _condition, TN_R _yes, TN_R _no)
{
#ifdef __clang__
    return _condition ? _yes : _no;
#else
    return TN_FROM_BITS_(TN_BITS_(_no) ^ ((TN_BITS_(_yes) ^ TN_BITS_(_no)) & -(TN_U)_condition));
#endif
}

/* The `_rare` value or the `_usual` one, of which scalar code computes only one. Without the
 * barrier, gcc joins this branch with the caller's, and it vectorises no join of more than four. */
TN_MATHS_FN TN_R TN_F_(unless)(_Bool _is_rare, TN_R _rare, TN_R _usual)
{
    const TN_R _value = TN_RARE_(_is_rare) ? _rare : _usual;
#if __GNUC__ >= 12 && !defined(__clang__)
    return __builtin_assoc_barrier(_value);
#else
    return _value;
#endif
}

/* x, negated if the highest of these bits is set. */
TN_MATHS_FN TN_R TN_F_(negate_if)(TN_U _bits, TN_R _x)
{
    return TN_FROM_BITS_(TN_BITS_(_x) ^ (_bits & TN_SIGN_));
}

/* Two to the power of the low bits of `_biased`, less the bias. */
TN_MATHS_FN TN_R TN_F_(power_of_two)(TN_U _biased)
{
    return TN_FROM_BITS_(_biased << TN_PLACES_);
}

/* A negated comparison holds for a NaN too. AVX-512 does the "and" as part of comparing. */
TN_MATHS_FN TN_R TN_F_(fmin)(TN_R _a, TN_R _b)
{
    return TN_PICK_(!(_a >= _b) & (_a == _a), _a, _b);
}

TN_MATHS_FN TN_R TN_F_(fmax)(TN_R _a, TN_R _b)
{
    return TN_PICK_(!(_a <= _b) & (_a == _a), _a, _b);
}

TN_MATHS_FN TN_R TN_F_(fdim)(TN_R _a, TN_R _b)
{
    return TN_PICK_(__builtin_isunordered(_a, _b), TN_NAN_, TN_PICK_(_a > _b, _a - _b, 0));
}

/* Adding a half itself would round the number just below a half up to one. */
TN_MATHS_FN TN_R TN_F_(round)(TN_R _x)
{
    const TN_R _nearly_half = TN_EITHER_(0x1.fffffep-2F, 0x1.fffffffffffffp-2);
    return TN_F_(negate_if)(TN_BITS_(_x), TN_BUILTIN_(trunc)(TN_ABS_(_x) + _nearly_half));
}

TN_MATHS_FN long TN_F_(lround)(TN_R _x)
{
    return (long)TN_F_(round)(_x);
}

TN_MATHS_FN long TN_F_(llround)(TN_R _x)
{
    return TN_F_(lround)(_x);
}

TN_MATHS_FN int TN_F_(isnormal)(TN_R _x)
{
    return (TN_ABS_(_x) >= TN_LEAST_NORMAL_) & (TN_ABS_(_x) < TN_INFINITY_);
}

/* From FP_NAN, which is 0, the classes are infinite, zero, subnormal and normal. */
TN_MATHS_FN int TN_F_(fpclassify)(TN_R _x)
{
    const _Bool _is_finite = TN_ABS_(_x) < TN_INFINITY_;
    return (_x == _x) + _is_finite + (_is_finite & (_x != 0)) + TN_F_(isnormal)(_x);
}
