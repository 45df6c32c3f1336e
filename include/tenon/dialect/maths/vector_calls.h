/* Sines for gcc on x86-64. Include maths.h, not this file.
 *
 * A vectorised loop has no branches, so inlined code reduces every angle as if it were huge. But
 * gcc can call a function with whole vectors, by a name that the x86-64 vector ABI lays down, and
 * that function can skip the work unless some lane needs it.
 *
 * Under a condition, gcc makes such a call only to one of its built-in functions. So this borrows
 * the declaration of scalb, which is obsolete and not in C11. Up to version 14, all that gcc
 * assumes of it is that a positive first argument gives a positive result, so that argument is
 * negative. */

#define TN_SINE_SYMBOL_ TN_EITHER_("tn_sinef", "tn_sine")
#define TN_CALLED_ __attribute__((used, weak, visibility("hidden")))

extern TN_R TN_EITHER_(scalbf, scalb)(TN_R, TN_R) __asm__(TN_SINE_SYMBOL_)
    __attribute__((simd("notinbranch"), const));

/* `more` travels in the low bits of the first argument. */
TN_MATHS_FN TN_R TN_F_(call_sine)(TN_U more, TN_R x)
{
    return TN_EITHER_(scalbf, scalb)(TN_FROM_BITS_(TN_BITS_(-1) + more), x);
}

/* The source's own calls of scalb still reach the C library. */
extern TN_R TN_F_(library_scalb)(TN_R, TN_R) __asm__(TN_EITHER_("scalbf", "scalb"));
#if TN_EITHER_(1, 0)
#define scalbf(x, n) tn_maths_library_scalbf(x, n)
#else
#define scalb(x, n) tn_maths_library_scalb(x, n)
#endif

TN_MATHS_FN TN_R TN_F_(ordinary_sine)(TN_R more, TN_R x)
{
    TN_U turns;
    const TN_R r = TN_F_(reduce_angle)(x, &turns);
    return TN_F_(reduced_sine)(turns + TN_BITS_(more), r);
}

static __attribute__((noinline, cold)) void TN_F_(rare_sines)(const TN_R *more, TN_R *x, int count)
{
    for (int i = 0; i < count; ++i)
        x[i] = TN_F_(any_sine)(TN_BITS_(more[i]), x[i]);
}

TN_CALLED_ TN_R TN_F_(scalar_sine)(TN_R more, TN_R x) __asm__(TN_SINE_SYMBOL_);
TN_R TN_F_(scalar_sine)(TN_R more, TN_R x)
{
    if (!TN_RARE_(!(TN_ABS_(x) < TN_HUGE_ANGLE_)))
        return TN_F_(ordinary_sine)(more, x);
    TN_R lanes[] = {more, x};
    TN_F_(rare_sines)(lanes, lanes + 1, 1);
    return lanes[1];
}

/* `is_zero` tests the vector of integers `rare`. */
#define TN_VECTOR_SINE_(name, prefix, bytes, is_zero)                                         \
    typedef TN_R TN_F_(name##_vector) __attribute__((vector_size(bytes)));                    \
    TN_CALLED_ TN_F_(name##_vector) TN_F_(name)(                                              \
        TN_F_(name##_vector), TN_F_(name##_vector)) __asm__(prefix "vv_" TN_SINE_SYMBOL_);    \
    TN_F_(name##_vector) TN_F_(name)(TN_F_(name##_vector) more, TN_F_(name##_vector) x)       \
    {                                                                                         \
        typedef long long words __attribute__((vector_size(bytes)));                          \
        typedef TN_U integers __attribute__((vector_size(bytes)));                            \
        const words rare =                                                                    \
            (words)((TN_BITS_(TN_HUGE_ANGLE_) - 1 - ((integers)x & ~TN_SIGN_)) & TN_SIGN_);   \
        union {                                                                               \
            TN_F_(name##_vector) all;                                                         \
            TN_R lane[bytes / sizeof(TN_R)];                                                  \
        } a = {more}, b = {x};                                                                \
        if (TN_RARE_(!(is_zero))) {                                                           \
            TN_F_(name##_vector) lanes[] = {more, x};                                         \
            TN_F_(rare_sines)((TN_R *)lanes, (TN_R *)(lanes + 1), bytes / sizeof(TN_R));      \
            return lanes[1];                                                                  \
        }                                                                                     \
        _Pragma("GCC unroll 1") for (size_t i = 0; i < bytes / sizeof(TN_R); ++i) b.lane[i] = \
            TN_F_(ordinary_sine)(a.lane[i], b.lane[i]);                                       \
        return b.all;                                                                         \
    }

TN_VECTOR_SINE_(xmm_sine, TN_EITHER_("_ZGVbN4", "_ZGVbN2"), 16,
                __builtin_ia32_ptestz128(rare, rare))
TN_VECTOR_SINE_(ymm_sine, TN_EITHER_("_ZGVdN8", "_ZGVdN4"), 32,
                __builtin_ia32_ptestz256(rare, rare))
#ifdef __AVX512F__
TN_VECTOR_SINE_(zmm_sine, TN_EITHER_("_ZGVeN16", "_ZGVeN8"), 64,
                !__builtin_ia32_ptestmq512(rare, rare, 255))
#endif
