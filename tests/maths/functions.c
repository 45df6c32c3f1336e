#include "functions.h"

#include <stdio.h>
#include <tgmath.h>

/* clang-format off */

/* The bounds are those that docs/language.md states for the cpu backend. */
#define EACH_FUNCTION(X)                                                                         \
    X(exp, 1.5, exp(a)) X(exp2, 1.5, exp2(a)) X(expm1, 3, expm1(a))                              \
    X(log, 1.5, log(a)) X(log2, 1.5, log2(a)) X(log10, 1.5, log10(a)) X(log1p, 1.5, log1p(a))    \
    X(pow, 1.5, pow(a, b)) X(cbrt, 1.5, cbrt(a)) X(hypot, 1.5, hypot(a, b))                        \
    X(sin, 2, sin(a)) X(cos, 2, cos(a)) X(tan, 4, tan(a))                                        \
    X(asin, 3, asin(a)) X(acos, 2, acos(a)) X(atan, 2, atan(a)) X(atan2, 2, atan2(a, b))         \
    X(sinh, 3, sinh(a)) X(cosh, 2, cosh(a)) X(tanh, 3, tanh(a))                                  \
    X(asinh, 2, asinh(a)) X(acosh, 3, acosh(a)) X(atanh, 3, atanh(a))                            \
    X(erf, 4, erf(a)) X(erfc, 10, erfc(a))                                                       \
    X(fmin, 0, fabs(fmin(a, b))) X(fmax, 0, fabs(fmax(a, b))) X(fdim, 0.501, fdim(a, b))         \
    X(round, 0, round(a)) X(floor, 0, floor(a)) X(ceil, 0, ceil(a)) X(trunc, 0, trunc(a))        \
    X(rint, 0, rint(a)) X(nearbyint, 0, nearbyint(a)) X(square, 0.501, pow(a, (real)2))          \
    X(classes, 0, !isnan(a) + 2 * !isinf(b) + 4 * !signbit(a) + 8 * !isfinite(b))                \
    X(normal, INFINITY, isnormal(a) ? a : b) X(class, INFINITY, fpclassify(a))                   \
    X(tn_exp, 1.5, tn_exp(a)) X(tn_log, 1.5, tn_log(a)) X(tn_pow, 1.5, tn_pow(a, b))             \
    X(tn_sin, 2, tn_sin(a)) X(tn_cos, 2, tn_cos(a))                                              \
    /* A compiler might fuse the caller's arithmetic with a function's, or fold one branch. */   \
    X(fused, INFINITY, exp(a * (real)0.7) + exp2(a * (real)1.3) + (real)1e-40)                   \
    X(branches, INFINITY, a > 0 ? exp(a) : a < -1 ? pow(b, a) : log(b))                          \
    X(positive, 2, fabs(sin(fabs(a))))                                                           \
    X(half_constant, INFINITY, sin(b > 0 ? a : (real)0.3) - log(b > 1 ? (real)0.7 : fabs(a)))

/* clang-format on */

typedef long double real;
#define tn_exp exp
#define tn_log log
#define tn_pow pow
#define tn_sin sin
#define tn_cos cos

#define EXACT(name, ulps, expression)        \
    static real exact_##name(real a, real b) \
    {                                        \
        return (void)b, (expression);        \
    }
EACH_FUNCTION(EXACT)

#define ROW(name, ulps, expression) {#expression, exact_##name, ulps},
const function functions[] = {EACH_FUNCTION(ROW)};
const size_t function_count = sizeof functions / sizeof *functions;

#define PARAMETERS \
    "(int64_t n, TN_GLOBAL const real *x, TN_GLOBAL const real *y, TN_GLOBAL real *out)"

/* Each loop has a condition of its own, or gcc would merge those that are the same. */
char *functions_source(void)
{
    char *source = NULL;
    size_t size = 0;
    FILE *to = open_memstream(&source, &size);
    (void)fprintf(to, "#include <tenon/kernel.h>\n");
    for (size_t f = 0; f < function_count; ++f)
        (void)fprintf(to,
                      "TN_KERNEL(loop_%zu, " PARAMETERS ") { TN_FOR(i, n) { const real a = x[i], "
                      "b = y[i]; real r = 0; if (b != 1000%zu) r = %s; out[i] = r; } }\n",
                      f, f, functions[f].expression);
    for (size_t f = 0; f < function_count; ++f)
        (void)fprintf(to,
                      "TN_KERNEL(folded_%zu, " PARAMETERS ") { const real a = %g, b = %g; "
                      "TN_FOR(i, 1) out[i] = %s; }\n",
                      f, FOLDED_A, FOLDED_B, functions[f].expression);
    (void)fclose(to);
    return source;
}
