#include <tenon/kernel.h>

#include <tgmath.h>

/* NOLINTBEGIN(misc-unused-parameters) */

#define PARAMETERS                                                          \
    int64_t n, int64_t m, TN_GLOBAL const real *x, TN_GLOBAL const real *y, \
        TN_GLOBAL const int32_t *place, TN_GLOBAL real *out, real a
#define MAP(name) TN_KERNEL(TYPED(name), (PARAMETERS))
#define REDUCTION(name) TN_KERNEL(TYPED(name##_reduces), (TN_RESULT(real) result, PARAMETERS))

#define real float
#define COMPLEX tn_c64
#define TYPED(name) TYPED_(name, _f32)
#define TYPED_(name, suffix) name##suffix
#include "kernels.h"
#undef real
#undef COMPLEX
#undef TYPED

#define real double
#define COMPLEX tn_c128
#define TYPED(name) TYPED_(name, _f64)
#include "kernels.h" /* NOLINT(readability-duplicate-include) */

/* NOLINTEND(misc-unused-parameters) */
