/* Generic functions in a C with overloading, such as OpenCL C. Include kernel.h, not this file.
 *
 * Every pair of types that may meet has its own overload. The pairs that may not are then
 * ambiguous, where a shorter table would let the compiler narrow an operand in silence. */
#ifndef TENON_KERNEL_GENERIC_OVERLOADS_H
#define TENON_KERNEL_GENERIC_OVERLOADS_H

#define TN_DEFINE_(result, name, form) TN_OVERLOADED result name
#define TN_OWN_(name, form) name
#define TN_M_(name) name
#include <tenon/kernel/generic/precisions.h>

/* A type, and one that C's conversions rank lower. */
#define TN_MIXED_(T, lower) \
    TN_REAL_BINARY_(TN_DEFINE_, T, T, lower) TN_REAL_BINARY_(TN_DEFINE_, T, lower, T)

#define TN_MIXED_FLOATING_(T, lower)               \
    TN_MIXED_(T, lower)                            \
    TN_REAL_POWER_(TN_DEFINE_, T, T, lower, TN_M_) \
    TN_REAL_POWER_(TN_DEFINE_, T, lower, T, TN_M_)

/* clang-format off */
#define TN_WITH_C64_(name, T)                                                             \
    TN_OVERLOADED tn_c64 name(T a, tn_c64 b) { return name((float)a, b); }                \
    TN_OVERLOADED tn_c64 name(tn_c64 a, T b) { return name(a, (float)b); }

#define TN_INTEGER_(T)                                                                    \
    TN_REAL_UNARY_(TN_DEFINE_, T, T)                                                      \
    TN_REAL_BINARY_(TN_DEFINE_, T, T, T)                                                  \
    TN_INTEGER_ONLY_(TN_DEFINE_, T, T)                                                    \
    TN_WITH_C64_(tn_add, T) TN_WITH_C64_(tn_sub, T) TN_WITH_C64_(tn_mul, T)               \
    TN_WITH_C64_(tn_div, T) TN_WITH_C64_(tn_pow, T)                                       \
    TN_OVERLOADED tn_c64 tn_fma(T a, tn_c64 b, tn_c64 c) { return tn_fma((float)a, b, c); }

#define TN_FLOATING_(T)                                                                   \
    TN_REAL_UNARY_(TN_DEFINE_, T, T)                                                      \
    TN_REAL_BINARY_(TN_DEFINE_, T, T, T)                                                  \
    TN_FLOATING_ONLY_(TN_DEFINE_, T, TN_M_)                                               \
    TN_REAL_POWER_(TN_DEFINE_, T, T, T, TN_M_)                                            \
    TN_MIXED_FLOATING_(T, int32_t) TN_MIXED_FLOATING_(T, uint32_t)                        \
    TN_MIXED_FLOATING_(T, int64_t) TN_MIXED_FLOATING_(T, uint64_t)
/* clang-format on */

TN_INTEGER_(int32_t)
TN_INTEGER_(uint32_t)
TN_INTEGER_(int64_t)
TN_INTEGER_(uint64_t)
TN_MIXED_(uint32_t, int32_t)
TN_MIXED_(int64_t, int32_t)
TN_MIXED_(int64_t, uint32_t)
TN_MIXED_(uint64_t, int32_t)
TN_MIXED_(uint64_t, uint32_t)
TN_MIXED_(uint64_t, int64_t)
TN_FLOATING_(float)
#if TN_HAS_FP64
TN_FLOATING_(double)
TN_MIXED_FLOATING_(double, float)
#endif

#endif
