/* A system in which every term depends on every argument, so that a wrong one shows. The kernels
 * are compiled from this text, and the reference includes it: it is the input of both. */
#ifdef TN_DEVICE
#include <tenon/fv/kernel.h>
#define MIXED TN_FN
#define MIXED_SHAPE
typedef tn_fv_real number;
enum {
    axes = TN_FV_DIMENSIONS,
    unknowns = TN_FV_UNKNOWNS,
    variables = TN_FV_VARIABLES
};
#else
#define MIXED static
#define MIXED_SHAPE int axes, int unknowns, int variables,
#define tn_fv_eigenvalue mixed_eigenvalue
#define tn_fv_flux mixed_flux
#define tn_fv_product mixed_product
#define tn_fv_source mixed_source
#define tn_fv_damped_jump mixed_damped_jump
typedef double number;
#endif

#define WHEN_AND_WHERE (x[0] - x[1] / 2 + x[axes - 1] / 4 + t)

/* The sign is the scheme's to drop. */
MIXED number tn_fv_eigenvalue(MIXED_SHAPE const number *q, const number *x, number t, int direction)
{
    return (number)(direction + 1) * q[0] - q[unknowns - 1] * q[variables - 1] - WHEN_AND_WHERE;
}

#if !defined(TN_DEVICE) || TN_FV_FLUX
MIXED void tn_fv_flux(MIXED_SHAPE const number *q, const number *x, number t, int direction,
                      number *flux)
{
    for (int u = 0; u < unknowns; ++u)
        flux[u] = q[u] * q[(u + direction + 1) % variables] + q[variables - 1] * WHEN_AND_WHERE;
}
#endif

/* Like the source, it leaves the first of several unknowns unset. */
#if !defined(TN_DEVICE) || TN_FV_PRODUCT
MIXED void tn_fv_product(MIXED_SHAPE const number *q, const number *jump, const number *x, number t,
                         int direction, number *product)
{
    for (int u = unknowns > 1; u < unknowns; ++u)
        product[u] =
            q[u] * q[(u + direction) % variables] * jump[variables - 1] + jump[u] * WHEN_AND_WHERE;
}
#endif

#if !defined(TN_DEVICE) || TN_FV_SOURCE
MIXED void tn_fv_source(MIXED_SHAPE const number *q, const number *x, number t, number *source)
{
    for (int u = unknowns > 1; u < unknowns; ++u)
        source[u] = 8 * (q[u] * q[variables - 1] + WHEN_AND_WHERE);
}
#endif

#if !defined(TN_DEVICE) || TN_FV_DAMPED_JUMP
MIXED void tn_fv_damped_jump(MIXED_SHAPE const number *q, const number *jump, const number *x,
                             number t, int direction, number *damped)
{
    damped[0] += jump[variables - 1] * (q[unknowns - 1] + (number)direction + WHEN_AND_WHERE);
}
#endif
