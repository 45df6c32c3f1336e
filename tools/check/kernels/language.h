/* Expressions that both the host's compiler and the device's evaluate. Each list calls X once for
 * each of them. */
#ifndef CHECK_KERNELS_LANGUAGE_H
#define CHECK_KERNELS_LANGUAGE_H

#include "shared.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */

/* `v` is a uint64_t. */
#define CHECK_LONG_LONG(X)                                                              \
    X(sizeof(long long)) X(sizeof 1ULL) X(sizeof(v + 1LL)) X(v * 0x9E3779B97F4A7C15ULL >> 54) \
    X((v | ~v) == ~0ULL) X((v | 1) + -1ULL < (v | 1)) X((long long)v < 0)               \
    X((unsigned long long)(v << 63) << 1 == 0) X(-1LL / (v | 1))                        \
    X((long long int)v / -7LL) X((v | ~v) == 18446744073709551615U)

#if SIZE_MAX > UINT32_MAX && LLONG_MIN < INT32_MIN && CHAR_BIT == 8 && FLT_MANT_DIG == 24 && \
    UINT64_C(1) << 40 > UINT_MAX && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && true
#define CHECK_SEEN_BY_IF 1
#else
#define CHECK_SEEN_BY_IF 0
#endif

#define CHECK_STANDARD_MACROS(X)                                                        \
    X(CHECK_SEEN_BY_IF) X(SCHAR_MIN) X(USHRT_MAX) X(INT_MIN) X(UINT_MAX) X(LONG_MIN)    \
    X(LLONG_MAX) X(ULLONG_MAX) X(sizeof LLONG_MIN) X(SIZE_MAX) X(PTRDIFF_MIN)           \
    X(INT_LEAST16_MAX) X(UINTMAX_MAX) X(INT64_C(1) << 40) X(UINT32_C(1) - 2)            \
    X(FLT_DIG) X(FLT_MIN_EXP) X(FLT_MAX_10_EXP) X(FLT_RADIX) X(1 / FLT_EPSILON)         \
    X(DBL_MANT_DIG) X(DBL_MAX_EXP) X(HUGE_VALF > FLT_MAX) X(sizeof(float_t))            \
    X(sizeof(size_t)) X(sizeof(ptrdiff_t)) X((bool)(v << 32)) X((bool)0.5F + true)      \
    X(offsetof(check_outer, z))

/* The functions of <math.h> that have one right answer, of `a`, `b`, `c` and the int `k`. `b` is
 * always floating. Results that C leaves open are avoided, such as the sign of fmin(0.0, -0.0).
 * <tgmath.h> has no modf, and nexttoward needs double precision, so the caller names those two. */
#define CHECK_EXACT_MATHS(X, split, toward)                                             \
    X(fabs(a)) X(ceil(a)) X(floor(a)) X(trunc(a)) X(round(a)) X(rint(a)) X(nearbyint(a)) \
    X(CHECK_IF_SMALL(lround(a))) X(CHECK_IF_SMALL(llround(a)))                          \
    X(CHECK_IF_SMALL(lrint(a))) X(CHECK_IF_SMALL(llrint(a)))                            \
    X(a == b ? 0 : fmin(a, b)) X(a == b ? 0 : fmax(a, b))                               \
    X(fdim(a, b)) X(copysign(a, b)) X(fma(a, b, c))                                     \
    X(fmod(a, b)) X(remainder(a, b)) X(remquo(a, b, &integer))                          \
    X(CHECK_IF_SMALL((remquo(a, b, &integer), fabs(b) > 0 ? integer % 8 : 0)))          \
    X(nextafter(a, b)) X(toward(a, b)) X(ldexp(a, k)) X(scalbn(a, k)) X(scalbln(a, k))  \
    X(logb(a)) X(a == 0 ? ilogb(a) == FP_ILOGB0 : fabs(a) > 0 ? ilogb(a) : ilogb(a) == FP_ILOGBNAN) \
    X(frexp(a, &integer)) X(CHECK_IF_SMALL((frexp(a, &integer), integer)))              \
    X(split(a, &whole)) X((split(a, &whole), whole)) X(nanf(""))                        \
    X(sizeof sqrt(a)) X(sizeof pow(b, c)) X(sizeof fmax(a, b)) X(sizeof ldexp(b, k))    \
    X(!isnan(b)) X(!isinf(b)) X(!isfinite(b)) X(!isnormal(b)) X(!signbit(b))            \
    X(fpclassify(b) == FP_NAN) X(fpclassify(b) == FP_INFINITE) X(fpclassify(b) == FP_ZERO) \
    X(fpclassify(b) == FP_SUBNORMAL) X(fpclassify(b) == FP_NORMAL)                      \
    X(isgreater(b, c)) X(isgreaterequal(b, c)) X(isless(b, c)) X(islessequal(b, c))     \
    X(islessgreater(b, c)) X(isunordered(b, c))
#define CHECK_IF_SMALL(value) (fabs(a) < 1e18F ? (value) : 0)

/* The others, each after the error in ulps that OpenCL allows. glibc's cbrt needs more. lgamma has
 * no bound there, so it is tried away from its zeros and from overflow. */
#define CHECK_ROUNDED_MATHS(X)                                                          \
    X(3, sqrt(a)) X(4, cbrt(a)) X(4, hypot(a, b)) X(16, pow(a, b))                      \
    X(3, exp(a)) X(3, exp2(a)) X(3, expm1(a))                                           \
    X(3, log(a)) X(3, log2(a)) X(3, log10(a)) X(2, log1p(a))                            \
    X(4, sin(a)) X(4, cos(a)) X(5, tan(a))                                              \
    X(4, asin(a)) X(4, acos(a)) X(5, atan(a)) X(6, atan2(a, b))                         \
    X(4, sinh(a)) X(4, cosh(a)) X(5, tanh(a)) X(4, asinh(a)) X(4, acosh(a)) X(5, atanh(a)) \
    X(16, erf(a)) X(16, erfc(a)) X(16, tgamma(a)) X(16, a >= 3 && a < 1e9F ? lgamma(a) : 0)

/* clang-format on */

#endif
