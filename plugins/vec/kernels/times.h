/* The same product as tn_mul's, for one type. Here both parts are sums, which saves shuffles. It
 * also keeps gcc 12.2 from fusing them, as it does alternating signs even with contraction off. */
#ifndef TIMES
#define TIMES(a, b) NAME(times)(a, b)
#if defined(VEC_THREADS) && !defined(__clang__) && __GNUC__ >= 12
#define OPAQUE(value) __builtin_assoc_barrier(value)
#else
#define OPAQUE(value) (value)
#endif
#endif

TN_FN T NAME(times)(T a, T b)
{
#if PARTS == 2
    const T product = {a.re * b.re + OPAQUE(-a.im) * b.im, a.re * b.im + a.im * b.re};
    return product;
#else
    return a * b;
#endif
}
