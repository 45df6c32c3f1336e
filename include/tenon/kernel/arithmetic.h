/* Arithmetic that is generic over the scalar types. Include kernel.h, not this file. */
#ifndef TENON_KERNEL_ARITHMETIC_H
#define TENON_KERNEL_ARITHMETIC_H

#ifdef TN_OVERLOADED
#define TN_GENERIC_(name, type) TN_OVERLOADED type name
#else
#define TN_GENERIC_(name, type) TN_FN type name##_##type
#endif

#define TN_REAL_ARITHMETIC_(type)                \
    TN_GENERIC_(tn_add, type)(type a, type b)    \
    {                                            \
        return a + b;                            \
    }                                            \
    TN_GENERIC_(tn_min, type)(type a, type b)    \
    {                                            \
        return a < b || a != a ? a : b;          \
    }                                            \
    TN_GENERIC_(tn_max, type)(type a, type b)    \
    {                                            \
        return a > b || a != a ? a : b;          \
    }

#define TN_COMPLEX_ARITHMETIC_(type)             \
    TN_GENERIC_(tn_add, type)(type a, type b)    \
    {                                            \
        type sum = {a.re + b.re, a.im + b.im};   \
        return sum;                              \
    }

TN_REAL_ARITHMETIC_(int32_t)
TN_REAL_ARITHMETIC_(int64_t)
TN_REAL_ARITHMETIC_(uint32_t)
TN_REAL_ARITHMETIC_(uint64_t)
TN_REAL_ARITHMETIC_(float)
TN_COMPLEX_ARITHMETIC_(tn_c64)
#if TN_HAS_FP64
TN_REAL_ARITHMETIC_(double)
TN_COMPLEX_ARITHMETIC_(tn_c128)
#endif

#ifndef TN_OVERLOADED
#define TN_REALS_(name)                                                              \
    int32_t : name##_int32_t, int64_t : name##_int64_t, uint32_t : name##_uint32_t,  \
    uint64_t : name##_uint64_t, float : name##_float, double : name##_double
#define tn_add(a, b) \
    _Generic((a), TN_REALS_(tn_add), tn_c64 : tn_add_tn_c64, tn_c128 : tn_add_tn_c128)(a, b)
#define tn_min(a, b) _Generic((a) + (b), TN_REALS_(tn_min))(a, b)
#define tn_max(a, b) _Generic((a) + (b), TN_REALS_(tn_max))(a, b)
#endif

#endif
