/* The shallow-water equations over an uneven bed, in 2-D. Include this in place of fv/kernel.h.
 *
 * The unknowns are the depth and the discharge along each axis. The auxiliary variable is the
 * height of the bed. TN_FV_GRAVITY is 9.81 by default. Every cell must be wet.
 *
 * A lake at rest stays at rest, because both the pressure and the damping act on the jump in the
 * height of the surface. */
#ifndef TENON_FV_SHALLOW_WATER_H
#define TENON_FV_SHALLOW_WATER_H

#ifndef TN_FV_GRAVITY
#define TN_FV_GRAVITY 9.81
#endif

#ifndef TN_FV_DIMENSIONS
#define TN_FV_DIMENSIONS 2
#elif TN_FV_DIMENSIONS != 2
#error "shallow water is a system in 2-D"
#endif

#define TN_FV_UNKNOWNS 3
#define TN_FV_AUXILIARIES 1
#define TN_FV_PRODUCT 1
#define TN_FV_DAMPED_JUMP 1
#include <tenon/fv/kernel.h>

enum {
    TN_WATER_DEPTH,
    TN_WATER_DISCHARGE,
    TN_WATER_BED = TN_WATER_DISCHARGE + 2
};

TN_FN tn_fv_real tn_water_velocity(const tn_fv_real *q, int direction)
{
    return q[TN_WATER_DISCHARGE + direction] * (1 / q[TN_WATER_DEPTH]);
}

TN_FN tn_fv_real tn_water_surface(const tn_fv_real *q)
{
    return q[TN_WATER_DEPTH] + q[TN_WATER_BED];
}

TN_FN void tn_fv_flux(const tn_fv_real *q, const tn_fv_real *x, tn_fv_real t, int direction,
                      tn_fv_real *flux)
{
    (void)x, (void)t;
    flux[TN_WATER_DEPTH] = q[TN_WATER_DISCHARGE + direction];
    flux[TN_WATER_DISCHARGE] = tn_water_velocity(q, direction) * q[TN_WATER_DISCHARGE];
    flux[TN_WATER_DISCHARGE + 1] = tn_water_velocity(q, direction) * q[TN_WATER_DISCHARGE + 1];
}

TN_FN tn_fv_real tn_fv_eigenvalue(const tn_fv_real *q, const tn_fv_real *x, tn_fv_real t,
                                  int direction)
{
    (void)x, (void)t;
    const tn_fv_real wave = tn_sqrt((tn_fv_real)(TN_FV_GRAVITY)*q[TN_WATER_DEPTH]);
    return tn_abs(tn_water_velocity(q, direction)) + wave;
}

TN_FN void tn_fv_product(const tn_fv_real *q, const tn_fv_real *jump, const tn_fv_real *x,
                         tn_fv_real t, int direction, tn_fv_real *product)
{
    (void)x, (void)t;
    product[TN_WATER_DISCHARGE + direction] =
        (tn_fv_real)(TN_FV_GRAVITY)*q[TN_WATER_DEPTH] * tn_water_surface(jump);
}

TN_FN void tn_fv_damped_jump(const tn_fv_real *q, const tn_fv_real *jump, const tn_fv_real *x,
                             tn_fv_real t, int direction, tn_fv_real *damped)
{
    (void)q, (void)x, (void)t, (void)direction;
    damped[TN_WATER_DEPTH] = tn_water_surface(jump);
}

#endif
