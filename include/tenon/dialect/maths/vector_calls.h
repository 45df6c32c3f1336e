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

/* The source's own calls of scalb still reach the C library. */
extern TN_R TN_F_(library_scalb)(TN_R, TN_R) __asm__(TN_EITHER_("scalbf", "scalb"));
#if TN_EITHER_(1, 0)
#define scalbf tn_maths_library_scalbf
#else
#define scalb tn_maths_library_scalb
#endif

TN_MATHS_FN TN_R TN_F_(ordinary_sine)(TN_R _more, TN_R _x)
{
    TN_U _turns;
    const TN_R _r = TN_F_(reduce_angle)(_x, &_turns);
    return TN_F_(reduced_sine)(_turns + TN_BITS_(_more), _r);
}

static __attribute__((__noinline__, __cold__)) void TN_F_(rare_sines)(const TN_R *_more, TN_R *_x,
                                                                      int _count)
{
    for (int _i = 0; _i < _count; ++_i)
        _x[_i] = TN_F_(any_sine)(TN_BITS_(_more[_i]), _x[_i]);
}

TN_CALLED_ TN_R TN_F_(scalar_sine)(TN_R _more, TN_R _x) __asm__(TN_SINE_SYMBOL_);
TN_R TN_F_(scalar_sine)(TN_R _more, TN_R _x)
{
    if (!TN_RARE_(!(TN_ABS_(_x) < TN_HUGE_ANGLE_)))
        return TN_F_(ordinary_sine)(_more, _x);
    TN_R _lanes[] = {_more, _x};
    TN_F_(rare_sines)(_lanes, _lanes + 1, 1);
    return _lanes[1];
}

/* `is_zero` tests the vector of integers `_rare`. */
#define TN_VECTOR_SINE_(name, prefix, bytes, is_zero)                                          \
    typedef TN_R TN_F_(name##_vector) __attribute__((__vector_size__(bytes)));                 \
    TN_CALLED_ TN_F_(name##_vector) TN_F_(name)(                                               \
        TN_F_(name##_vector), TN_F_(name##_vector)) __asm__(prefix "vv_" TN_SINE_SYMBOL_);     \
    TN_F_(name##_vector) TN_F_(name)(TN_F_(name##_vector) _more, TN_F_(name##_vector) _x)      \
    {                                                                                          \
        typedef long long _words __attribute__((__vector_size__(bytes)));                      \
        typedef TN_U _integers __attribute__((__vector_size__(bytes)));                        \
        const _words _rare =                                                                   \
            (_words)((TN_BITS_(TN_HUGE_ANGLE_) - 1 - ((_integers)_x & ~TN_SIGN_)) & TN_SIGN_); \
        union {                                                                                \
            TN_F_(name##_vector) _all;                                                         \
            TN_R _lane[bytes / sizeof(TN_R)];                                                  \
        } _a = {_more}, _b = {_x};                                                             \
        if (TN_RARE_(!(is_zero))) {                                                            \
            TN_F_(name##_vector) _lanes[] = {_more, _x};                                       \
            TN_F_(rare_sines)((TN_R *)_lanes, (TN_R *)(_lanes + 1), bytes / sizeof(TN_R));     \
            return _lanes[1];                                                                  \
        }                                                                                      \
        _Pragma("GCC unroll 1") for (size_t _i = 0; _i < bytes / sizeof(TN_R); ++_i)           \
            _b._lane[_i] = TN_F_(ordinary_sine)(_a._lane[_i], _b._lane[_i]);                   \
        return _b._all;                                                                        \
    }

TN_VECTOR_SINE_(_xmm_sine, TN_EITHER_("_ZGVbN4", "_ZGVbN2"), 16,
                __builtin_ia32_ptestz128(_rare, _rare))
TN_VECTOR_SINE_(_ymm_sine, TN_EITHER_("_ZGVdN8", "_ZGVdN4"), 32,
                __builtin_ia32_ptestz256(_rare, _rare))
#ifdef __AVX512F__
TN_VECTOR_SINE_(_zmm_sine, TN_EITHER_("_ZGVeN16", "_ZGVeN8"), 64,
                !__builtin_ia32_ptestmq512(_rare, _rare, 255))
#endif
