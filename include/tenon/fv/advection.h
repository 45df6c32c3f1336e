/* Advection with a source, dq/dt + div(a q) = s - k q, in 2-D or 3-D. Include this in place of
 * fv/kernel.h.
 *
 *   macro                      default
 *   TN_FV_UNKNOWNS             1        quantities, which are carried alike
 *   TN_FV_VELOCITY_X, _Y, _Z   1        a
 *   TN_FV_SUPPLY               0        s
 *   TN_FV_DECAY                0        k
 *
 * Each but the first may be an expression in the position `x` and the time `t`. */
#ifndef TENON_FV_ADVECTION_H
#define TENON_FV_ADVECTION_H

#ifndef TN_FV_UNKNOWNS
#define TN_FV_UNKNOWNS 1
#endif
#ifndef TN_FV_VELOCITY_X
#define TN_FV_VELOCITY_X 1
#endif
#ifndef TN_FV_VELOCITY_Y
#define TN_FV_VELOCITY_Y 1
#endif
#ifndef TN_FV_VELOCITY_Z
#define TN_FV_VELOCITY_Z 1
#endif
#ifndef TN_FV_SUPPLY
#define TN_FV_SUPPLY 0
#endif
#ifndef TN_FV_DECAY
#define TN_FV_DECAY 0
#endif

#define TN_FV_SOURCE 1
#include <tenon/fv/kernel.h>

TN_FN tn_fv_real tn_advection_velocity(const tn_fv_real *x, tn_fv_real t, int direction)
{
    (void)x, (void)t;
    const tn_fv_real velocity[3] = {(tn_fv_real)(TN_FV_VELOCITY_X), (tn_fv_real)(TN_FV_VELOCITY_Y),
                                    (tn_fv_real)(TN_FV_VELOCITY_Z)};
    return velocity[direction];
}

TN_FN void tn_fv_flux(const tn_fv_real *q, const tn_fv_real *x, tn_fv_real t, int direction,
                      tn_fv_real *flux)
{
    TN_FV_EACH(u, TN_FV_UNKNOWNS)
        flux[u] = tn_advection_velocity(x, t, direction) * q[u];
}

TN_FN tn_fv_real tn_fv_eigenvalue(const tn_fv_real *q, const tn_fv_real *x, tn_fv_real t,
                                  int direction)
{
    (void)q;
    return tn_abs(tn_advection_velocity(x, t, direction));
}

TN_FN void tn_fv_source(const tn_fv_real *q, const tn_fv_real *x, tn_fv_real t, tn_fv_real *source)
{
    (void)x, (void)t;
    TN_FV_EACH(u, TN_FV_UNKNOWNS)
        source[u] = (tn_fv_real)(TN_FV_SUPPLY) - (tn_fv_real)(TN_FV_DECAY)*q[u];
}

#endif
