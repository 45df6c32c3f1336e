#include "shared.h"

/* clang-format off */
#define TWO_OPERANDS(a, b)                                                 \
    case CHECK_ADD: return tn_add(a, b);                                   \
    case CHECK_SUB: return tn_sub(a, b);                                   \
    case CHECK_MUL: return tn_mul(a, b);                                   \
    case CHECK_DIV: return tn_div(a, b);                                   \
    case CHECK_POW: return tn_pow(a, b);

#define ONE_OPERAND(T)                                                     \
    case CHECK_NEG: return tn_neg(a);                                      \
    case CHECK_CONJ: return tn_conj(a);                                    \
    case CHECK_REAL: return tn_from_real(T, tn_real(a));                   \
    case CHECK_IMAG: return tn_from_real(T, tn_imag(a));                   \
    case CHECK_ISNAN: return tn_from_real(T, tn_isnan(a));                 \
    case CHECK_ABS: return tn_from_real(T, tn_abs(a));                     \
    case CHECK_ABS2: return tn_from_real(T, tn_abs2(a));                   \
    case CHECK_SQRT: return tn_sqrt(a);                                    \
    case CHECK_EXP: return tn_exp(a);                                      \
    case CHECK_LOG: return tn_log(a);                                      \
    case CHECK_SIN: return tn_sin(a);                                      \
    case CHECK_COS: return tn_cos(a);

/* One body for real and complex numbers. */
#define APPLY(T)                                                                            \
    TN_FN T operate_##T(int32_t operation, int32_t form, T a, T b, T c)                     \
    {                                                                                       \
        if (form == CHECK_REAL_FIRST)                                                       \
            switch (operation) {                                                            \
            TWO_OPERANDS(tn_real(a), b)                                                     \
            default: return tn_fma(tn_real(a), b, c);                                       \
            }                                                                               \
        if (form == CHECK_REAL_SECOND)                                                      \
            switch (operation) {                                                            \
            TWO_OPERANDS(a, tn_real(b))                                                     \
            default: return c;                                                              \
            }                                                                               \
        switch (operation) {                                                                \
        TWO_OPERANDS(a, b)                                                                  \
        ONE_OPERAND(T)                                                                      \
        case CHECK_MIN: return tn_from_real(T, tn_min(tn_real(a), tn_real(b)));             \
        case CHECK_MAX: return tn_from_real(T, tn_max(tn_real(a), tn_real(b)));             \
        default: return tn_fma(a, b, c);                                                    \
        }                                                                                   \
    }                                                                                       \
                                                                                            \
    TN_KERNEL(apply_##T, (int32_t operation, int32_t form, int64_t n,                       \
                          TN_GLOBAL const T *operands, TN_GLOBAL T *results))               \
    {                                                                                       \
        TN_FOR(i, n) {                                                                      \
            TN_GLOBAL const T *given = operands + 3 * i;                                    \
            results[i] = operate_##T(operation, form, given[0], given[1], given[2]);        \
        }                                                                                   \
    }
/* clang-format on */

APPLY(float)
APPLY(tn_c64)
#if TN_HAS_FP64
APPLY(double)
APPLY(tn_c128)
#endif

/* The host passes small = -7, wide = 2^40 + 1, natural = 2^32 - 2 and fraction = 0.25. */
TN_KERNEL(mix_types,
          (int32_t small, int64_t wide, uint32_t natural, float fraction, TN_GLOBAL int64_t *out))
{
    TN_FOR(i, 1) {
        int32_t calls = 0;
        out[0] = tn_add(small, wide);
        out[1] = tn_max(small, wide);
        out[2] = tn_min(natural, (int64_t)small);
        out[3] = tn_max(natural, 1U);
        out[4] = tn_mul(tn_abs(small), tn_neg(wide));
        out[5] = tn_div(wide, tn_abs2(small));
        out[6] = tn_fma(small, small, tn_sub(small, (int8_t)1));
        out[7] = (int64_t)(8 * tn_mul(small, fraction));
        out[8] = (int64_t)(8 * tn_max(0, fraction));
        out[9] = (int64_t)(8 * tn_imag(tn_mul(small, tn_make_c64(1, fraction))));
        out[10] = tn_float_bits(tn_float_from_bits(tn_float_bits(fraction) + 1) - fraction);
        out[11] = tn_abs(tn_add(++calls, 0));
        out[12] = calls;
    }
}
