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
#define TN_CALLED_ __attribute__((__used__, __weak__, __visibility__("hidden")))

extern TN_R TN_EITHER_(scalbf, scalb)(TN_R, TN_R) __asm__(TN_SINE_SYMBOL_)
    __attribute__((__simd__("notinbranch"), const));

/* `_more` travels in the low bits of the first argument. */
TN_MATHS_FN TN_R TN_F_(call_sine)(TN_U _more, TN_R _x)
{
    return TN_EITHER_(scalbf, scalb)(TN_FROM_BITS_(TN_BITS_(-1) + _more), _x);
}

/* A system header's calls still reach the C library. A source that names scalb never gets here. */
extern TN_R TN_F_(library_scalb)(TN_R, TN_R) __asm__(TN_EITHER_("scalbf", "scalb"));
#if TN_EITHER_(1, 0)
#define scalbf tn_maths_library_scalbf
#else
#define scalb tn_maths_library_scalb
#endif

TN_CALLED_ TN_R TN_F_(scalar_sine)(TN_R _more, TN_R _x) __asm__(TN_SINE_SYMBOL_);
TN_R TN_F_(scalar_sine)(TN_R _more, TN_R _x)
{
    return TN_F_(any_sine)(TN_BITS_(_more), _x);
}

TN_MATHS_FN TN_R TN_F_(ordinary_sine)(TN_R _more, TN_R _x)
{
    TN_U _turns;
    const TN_R _r = TN_F_(reduce_angle)(_x, &_turns);
    return TN_F_(reduced_sine)(_turns + TN_BITS_(_more), _r);
}

/* The lanes go together if `is_ordinary`, which may test that the integers `_rare` are all zero. */
/* clang-format off */
#define TN_VECTOR_SINE_(V, name, prefix, bytes, is_ordinary)                                   \
    typedef TN_R V __attribute__((__vector_size__(bytes)));                                    \
    TN_CALLED_ V name(V _more, V _x) __asm__(prefix "vv_" TN_SINE_SYMBOL_);                    \
    V name(V _more, V _x)                                                                      \
    {                                                                                          \
        typedef long long _words __attribute__((__vector_size__(bytes)));                      \
        typedef TN_U _bits __attribute__((__vector_size__(bytes)));                            \
        const _bits _margin = TN_BITS_(TN_HUGE_ANGLE_) - 1 - ((_bits)_x & ~TN_SIGN_);          \
        __attribute__((__unused__)) const _words _rare = (_words)(_margin & TN_SIGN_);         \
        if (TN_RARE_(!(is_ordinary)))                                                          \
            TN_RETURN_LANES_(V, TN_F_(scalar_sine))                                            \
        TN_RETURN_LANES_(V, TN_F_(ordinary_sine))                                              \
    }

/* The loop stays one, for the vectoriser to find. */
#define TN_RETURN_LANES_(V, sine)                                                              \
    {                                                                                          \
        union { V _all; TN_R _lane[sizeof(V) / sizeof(TN_R)]; } _a = {_more}, _b = {_x};       \
        _Pragma("GCC unroll 1")                                                                \
        for (size_t _i = 0; _i < sizeof(V) / sizeof(TN_R); ++_i)                               \
            _b._lane[_i] = sine(_a._lane[_i], _b._lane[_i]);                                   \
        return _b._all;                                                                        \
    }

/* The narrowest vectors only end a loop, and are not worth the time to compile. */
TN_VECTOR_SINE_(TN_F_(xmm), TN_F_(xmm_sine), TN_EITHER_("_ZGVbN4", "_ZGVbN2"), 16, 0)
TN_VECTOR_SINE_(TN_F_(ymm), TN_F_(ymm_sine), TN_EITHER_("_ZGVdN8", "_ZGVdN4"), 32,
                __builtin_ia32_ptestz256(_rare, _rare))
#ifdef __AVX512F__
TN_VECTOR_SINE_(TN_F_(zmm), TN_F_(zmm_sine), TN_EITHER_("_ZGVeN16", "_ZGVeN8"), 64,
                !__builtin_ia32_ptestmq512(_rare, _rare, 255))
#endif
/* clang-format on */
