/* reduce_if_huge for gcc on x86-64. Include maths.h, not this file.
 *
 * A vectorised loop has no branches, so inlined code would reduce every angle as if it were huge.
 * But gcc can call a function with a whole vector, by a name that the x86-64 vector ABI lays down.
 * The ones here return at once unless some lane is huge.
 *
 * Under a condition, gcc makes such a call only to one of its built-in functions. So this borrows
 * the declaration of scalb, which is obsolete, is not C11, and is never evaluated at compile time.
 * The source's own calls of scalb still reach the C library. */

#define TN_SYMBOL_ TN_EITHER_("tn_reduce_anglef", "tn_reduce_angle")
#define TN_CALLED_ __attribute__((used, weak, visibility("hidden")))

extern TN_R TN_EITHER_(scalbf, scalb)(TN_R, TN_R) __asm__(TN_SYMBOL_)
    __attribute__((simd("notinbranch"), const));

TN_MATHS_FN TN_R TN_F_(reduce_if_huge)(TN_R a)
{
    return TN_EITHER_(scalbf, scalb)(a, a);
}

extern TN_R TN_F_(library_scalb)(TN_R, TN_R) __asm__(TN_EITHER_("scalbf", "scalb"));
#if TN_EITHER_(1, 0)
#define scalbf(x, n) tn_maths_library_scalbf(x, n)
#else
#define scalb(x, n) tn_maths_library_scalb(x, n)
#endif

/* Each function ignores its second argument, and so need not declare it. */
TN_CALLED_ TN_R TN_F_(reduce_lane)(TN_R a) __asm__(TN_SYMBOL_);
TN_R TN_F_(reduce_lane)(TN_R a)
{
    return a >= TN_HUGE_ANGLE_ ? TN_F_(reduce_huge)(a) : a;
}

static __attribute__((noinline, cold)) void TN_F_(reduce_lanes)(TN_R *lanes, int count)
{
    for (int i = 0; i < count; ++i)
        lanes[i] = TN_F_(reduce_lane)(lanes[i]);
}

/* `any` is true if a vector of integers, `huge`, is not all zeros. */
#define TN_VECTOR_CALL_(name, prefix, bytes, any)                             \
    typedef TN_R TN_F_(name##_vector) __attribute__((vector_size(bytes)));    \
    TN_CALLED_ TN_F_(name##_vector)                                           \
        TN_F_(name)(TN_F_(name##_vector) a) __asm__(prefix "vv_" TN_SYMBOL_); \
    TN_F_(name##_vector) TN_F_(name)(TN_F_(name##_vector) a)                  \
    {                                                                         \
        typedef long long words __attribute__((vector_size(bytes)));          \
        const words huge = (words)(a >= TN_HUGE_ANGLE_);                      \
        if (__builtin_expect(!(any), 1))                                      \
            return a;                                                         \
        TN_F_(name##_vector) lanes = a;                                       \
        TN_F_(reduce_lanes)((TN_R *)&lanes, bytes / sizeof(TN_R));            \
        return lanes;                                                         \
    }

TN_VECTOR_CALL_(reduce_xmm, TN_EITHER_("_ZGVbN4", "_ZGVbN2"), 16,
                !__builtin_ia32_ptestz128(huge, huge))
TN_VECTOR_CALL_(reduce_ymm, TN_EITHER_("_ZGVdN8", "_ZGVdN4"), 32,
                !__builtin_ia32_ptestz256(huge, huge))
#ifdef __AVX512F__
TN_VECTOR_CALL_(reduce_zmm, TN_EITHER_("_ZGVeN16", "_ZGVeN8"), 64,
                __builtin_ia32_ptestmq512(huge, huge, 255))
#endif
