/* Each loop here must be vectorised for the cpu backend. vectors.sh counts them. */
#include <tenon/kernel.h>

#define VECTORS(name, T, statement)                                                       \
    void name(tn_share tn_mine, int64_t n, T a, const T *TN_RESTRICT x, T *TN_RESTRICT y) \
    {                                                                                     \
        (void)a;                                                                          \
        statement;                                                                        \
    }

#define EACH_FORM(T)                                                                         \
    VECTORS(axpy_##T, T, TN_FOR(i, n) y[i] = tn_add(tn_mul(a, tn_conj(x[i])), y[i]))         \
    VECTORS(fused_##T, T, TN_FOR(i, n) y[i] = tn_fma(a, x[i], y[i]))                         \
    VECTORS(scaled_##T, T, TN_FOR(i, n) y[i] = tn_mul(tn_sqrt(tn_abs2(x[i])), tn_neg(y[i]))) \
    VECTORS(simd_##T, T, TN_FOR_SIMD(i, n) y[i] = tn_sub(tn_mul(a, x[i]), y[i]))

EACH_FORM(float)
EACH_FORM(double)
EACH_FORM(tn_c64)
EACH_FORM(tn_c128)
VECTORS(clamped, double, TN_FOR(i, n) y[i] = tn_max(tn_min(x[i], a), tn_div(tn_abs(y[i]), a)))
