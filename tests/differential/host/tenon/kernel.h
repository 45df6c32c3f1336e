/* The dialect as plain serial C, for the host's compiler. It shares nothing with Tenon, so what it
 * gives is C's own answer. */
#ifndef TESTS_DIFFERENTIAL_HOST_TENON_KERNEL_H
#define TESTS_DIFFERENTIAL_HOST_TENON_KERNEL_H

#include <stdint.h>
#include <stdlib.h>
#include <tgmath.h>

#define M_PI 3.14159265358979323846
#define M_E 2.71828182845904523536
#define M_SQRT2 1.41421356237309504880
#define M_LN2 0.69314718055994530942

#define abs(x) \
    _Generic(+(x), int : abs, long : labs, long long : llabs, float : fabsf, double : fabs)(x)

#define TN_KERNEL(name, parameters) void name parameters
#define TN_FN static
#define TN_GLOBAL
#define TN_LOCAL
#define TN_CONSTANT
#define TN_SHARED
#define TN_RESTRICT restrict

#define TN_FOR(i, n) for (int64_t i = 0; i < (n); ++i)
#define TN_FOR_2D(i, j, ni, nj) \
    TN_FOR(j, nj)               \
        TN_FOR(i, ni)
#define TN_FOR_3D(i, j, k, ni, nj, nk) \
    TN_FOR(k, nk)                      \
        TN_FOR_2D(i, j, ni, nj)
#define TN_GROUPS TN_FOR
#define TN_GROUPS_2D TN_FOR_2D
#define TN_GROUPS_3D TN_FOR_3D
#define TN_ITEMS TN_FOR
#define TN_ITEMS_2D TN_FOR_2D
#define TN_ITEMS_3D TN_FOR_3D
#define tn_barrier() ((void)0)

/* With one thread, a variable already holds the whole reduction. */
#define TN_RESULT(type) type *
#define TN_REDUCE(result, variable, combine)
#define tn_result_set(result, value) (*(result) = (value))
#define tn_reduce_sum tn_result_set
#define tn_reduce_min tn_result_set
#define tn_reduce_max tn_result_set

/* NaN if either operand is. */
#define tn_min(a, b) ((a) != (a) || (a) < (b) ? (a) : (b))
#define tn_max(a, b) ((a) != (a) || (a) > (b) ? (a) : (b))

#endif
