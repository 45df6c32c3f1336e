/* A product in which every operation rounds, as it must for backends to agree. Read it once for
 * each type. The vectoriser of gcc 12.2 fuses the parts of tn_mul even with contraction off. */
#ifndef TIMES
#define TIMES(a, b) NAME(times)(a, b)
#if defined(VEC_THREADS) && !defined(__clang__) && __GNUC__ >= 12
#define ROUNDED(product) __builtin_assoc_barrier(product)
#else
#define ROUNDED(product) (product)
#endif
#endif

TN_FN T NAME(times)(T a, T b)
{
#if PARTS == 2
    const T product = {ROUNDED(a.re * b.re) - ROUNDED(a.im * b.im),
                       ROUNDED(a.re * b.im) + ROUNDED(a.im * b.re)};
    return product;
#else
    return a * b;
#endif
}
