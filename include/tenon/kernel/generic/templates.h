/* Generic functions in C++: templates, whose bodies cost little until they are used. Include
 * kernel.h, not this file. */
#ifndef TENON_KERNEL_GENERIC_TEMPLATES_H
#define TENON_KERNEL_GENERIC_TEMPLATES_H

/* clang-format off */
template <class T> struct tn_is_ {};
template <> struct tn_is_<float> { typedef float floating; };
template <> struct tn_is_<double> { typedef double floating; typedef int too_wide; };
template <> struct tn_is_<tn_c64> { typedef float part; };
#if TN_HAS_FP64
template <> struct tn_is_<tn_c128> { typedef double part; };
#endif
/* clang-format on */

#define TN_UNARY_HEAD_(result, name, type) \
    template <class A, class T = decltype(-A())> TN_FN result name
#define TN_INTEGER_HEAD_(result, name, type) template <class A> TN_FN result name
#define TN_FLOATING_HEAD_(result, name, type) \
    template <class T> TN_FN typename tn_is_<T>::floating name
#define TN_BINARY_HEAD_(result, name, type) \
    template <class A, class B, class T = decltype(A() * B())> TN_FN result name
#define TN_POWER_HEAD_(result, name, type)                     \
    template <class A, class B, class T = decltype(A() * B())> \
    TN_FN typename tn_is_<T>::floating name

#define TN_M_(name) TN_LIBM_(name)
TN_REAL_UNARY_(TN_UNARY_HEAD_, T, A)
TN_REAL_BINARY_(TN_BINARY_HEAD_, T, A, B)
TN_INTEGER_ONLY_(TN_INTEGER_HEAD_, decltype(~A()), A)
TN_FLOATING_ONLY_(TN_FLOATING_HEAD_, T, TN_M_)
TN_REAL_POWER_(TN_POWER_HEAD_, T, A, B, TN_M_)

/* The rest is over half of what kernel.h costs to compile. A run-time compiler may leave it out for
 * a source that names no complex type; a use then fails to compile, and never changes meaning. */
#ifndef TN_WITHOUT_COMPLEX_ARITHMETIC

#define TN_R typename tn_is_<TN_C>::part
#define TN_Z_(re, im) (TN_C{re, im})
#define TN_DEFINE_(result, name, form) template <class TN_C, TN_R * = nullptr> TN_FN result name
#define TN_OWN_(name, form) name
#define TN_EITHER_(f, d) (TN_R)(sizeof(TN_C) == sizeof(tn_c64) ? f : d)
#include <tenon/kernel/generic/complex.h>
#undef TN_R

/* Without these, the double would be rounded to a float in silence. */
#define TN_REFUSE_NARROWING_(name)                                                      \
    template <class T, typename tn_is_<T>::too_wide = 0> void name(T, tn_c64) = delete; \
    template <class T, typename tn_is_<T>::too_wide = 0> void name(tn_c64, T) = delete;

TN_REFUSE_NARROWING_(tn_add)
TN_REFUSE_NARROWING_(tn_sub)
TN_REFUSE_NARROWING_(tn_mul)
TN_REFUSE_NARROWING_(tn_div)
TN_REFUSE_NARROWING_(tn_pow)
template <class T, typename tn_is_<T>::too_wide = 0> void tn_fma(T, tn_c64, tn_c64) = delete;

#endif
#endif
