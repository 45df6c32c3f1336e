/* Helpers as a kernel would have them, run on the host as C or C++. The expected values were worked
 * out by hand. */
#include <tenon/kernel.h>
#include <tenon/kernel/random.h>

#include <math.h>
#include <stdio.h>

#if TN_HAS_FP64
TN_FN double weigh(TN_GLOBAL const double *TN_RESTRICT x, TN_LOCAL const double *y,
                   TN_CONSTANT const double *weight)
{
    tn_assert(*y >= 0);
    if (*x < 0)
        tn_printf("x is %g\n", *x);
    return tn_fma(*weight, tn_max(*x, *y), tn_sqrt(*y));
}

TN_FN tn_c128 root_of_square(tn_c128 z)
{
    return tn_sqrt(tn_mul(z, z));
}
#endif

TN_FN float sum_of_four(TN_GLOBAL const float *x)
{
    float own[4], sum = 0;
    tn_load4(own, x);
    TN_UNROLL
    for (int i = 0; i < 4; ++i)
        sum += own[i];
    return sum;
}

static int failures;
#define EXPECT(truth) (void)((truth) || (++failures, printf("line %d: %s\n", __LINE__, #truth)))

static int is_near(tn_c128 z, double re, double im)
{
    return fabs(z.re - re) < 1e-14 && fabs(z.im - im) < 1e-14;
}

int main(void)
{
    const double x = 5, y = 4, weight = 3, pi = 3.14159265358979323846;
    const tn_c128 z = tn_make_c128(3, 4), i = tn_make_c128(0, 1);
    EXPECT(weigh(&x, &y, &weight) == 17);
    EXPECT(is_near(root_of_square(z), 3, 4));
    EXPECT(is_near(tn_div(25, z), 3, -4));
    EXPECT(is_near(tn_exp(tn_mul(pi, i)), -1, 0));
    EXPECT(is_near(tn_log(i), 0, pi / 2));
    EXPECT(is_near(tn_pow(i, 2), -1, 0));
    EXPECT(is_near(tn_sin(i), 0, 1.1752011936438014));
    EXPECT(is_near(tn_cos(i), 1.5430806348152437, 0));
    EXPECT(is_near(tn_fma(z, i, z), -1, 7));
    EXPECT(tn_abs(z) == 5 && tn_abs(-2) == 2 && tn_abs2(tn_make_c64(1, 2)) == 5);
    EXPECT(tn_real(tn_sqrt(tn_make_c64(0x1p100F, 0))) == 0x1p50F);
    EXPECT(tn_isnan(tn_min(NAN, 1.0F)) && tn_isnan(tn_max(1.0F, NAN)));
    EXPECT(tn_pow(2.0F, 10.0F) == 1024 && tn_float_bits(1) == 0x3f800000);
    EXPECT(sizeof tn_sqrt(2.0F) == sizeof(float) && sizeof tn_add(1, 2.0) == sizeof(double));

    const float four[] = {1, 2, 3, 4};
    double sine, cosine;
    tn_sincos(pi / 6, &sine, &cosine);
    EXPECT(is_near(tn_make_c128(sine, cosine * cosine), 0.5, 0.75));
    EXPECT(sum_of_four(four) == 10 && tn_rsqrt(4.0F) == 0.5F && tn_rsqrt(0.25) == 2);
    EXPECT(tn_popcount(-1) == 32 && tn_clz(1ULL) == 63 && tn_ctz(0U) == 32 && tn_clz(0L) == 64);
    EXPECT(tn_mul_hi(-1, 1) == -1 && tn_mul_hi(~0ULL, 4U) == 3 && tn_mul_hi(-4L, 1L << 62) == -1);
    tn_random dice = tn_make_random(0, 0);
    EXPECT(tn_random_uint64(&dice) == 0xe169c58d6627e8d5);
    EXPECT(tn_uniform_float(&dice) == 0xbc57adp-24F && tn_random_position(&dice) == 3);
    return failures;
}
