/* Polynomials of so many terms, lowest first. Include maths.h, not this file.
 *
 * This is Horner's rule in x * x on pairs of terms, which halves the chain of dependent steps. */
#ifndef TENON_DIALECT_MATHS_POLYNOMIALS_H
#define TENON_DIALECT_MATHS_POLYNOMIALS_H

#define TN_PAIR_(rest, x, a, b) TN_FMA_(rest, (x) * (x), TN_FMA_(b, x, a))
#define TN_TERMS_1_(x, a) a
#define TN_TERMS_2_(x, a, b) TN_FMA_(b, x, a)
#define TN_TERMS_3_(x, a, b, ...) TN_PAIR_(TN_TERMS_1_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_4_(x, a, b, ...) TN_PAIR_(TN_TERMS_2_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_5_(x, a, b, ...) TN_PAIR_(TN_TERMS_3_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_6_(x, a, b, ...) TN_PAIR_(TN_TERMS_4_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_7_(x, a, b, ...) TN_PAIR_(TN_TERMS_5_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_8_(x, a, b, ...) TN_PAIR_(TN_TERMS_6_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_9_(x, a, b, ...) TN_PAIR_(TN_TERMS_7_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_10_(x, a, b, ...) TN_PAIR_(TN_TERMS_8_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_11_(x, a, b, ...) TN_PAIR_(TN_TERMS_9_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_12_(x, a, b, ...) TN_PAIR_(TN_TERMS_10_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_13_(x, a, b, ...) TN_PAIR_(TN_TERMS_11_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_14_(x, a, b, ...) TN_PAIR_(TN_TERMS_12_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_16_(x, a, b, ...) TN_PAIR_(TN_TERMS_14_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_18_(x, a, b, ...) TN_PAIR_(TN_TERMS_16_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_20_(x, a, b, ...) TN_PAIR_(TN_TERMS_18_(x, __VA_ARGS__), x, a, b)
#define TN_TERMS_22_(x, a, b, ...) TN_PAIR_(TN_TERMS_20_(x, __VA_ARGS__), x, a, b)

#endif
