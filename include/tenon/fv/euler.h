/* The Euler equations of an ideal gas, in 2-D or 3-D. Include this in place of fv/kernel.h.
 *
 * The unknowns are the density, the momentum along each axis, and the total energy. TN_FV_GAMMA is
 * the ratio of specific heats, by default 1.4. The speed of a state is NaN if its density is not
 * positive or its pressure is negative. */
#ifndef TENON_FV_EULER_H
#define TENON_FV_EULER_H

#ifndef TN_FV_GAMMA
#define TN_FV_GAMMA 1.4
#endif

#define TN_FV_UNKNOWNS (TN_FV_DIMENSIONS + 2)
#include <tenon/fv/kernel.h>

enum {
    TN_EULER_DENSITY,
    TN_EULER_MOMENTUM,
    TN_EULER_ENERGY = TN_EULER_MOMENTUM + TN_FV_DIMENSIONS
};

/* Every quotient below is this one, so a state costs one division however often it is used. */
TN_FN tn_fv_real tn_euler_volume(const tn_fv_real *q)
{
    return 1 / q[TN_EULER_DENSITY];
}

TN_FN tn_fv_real tn_euler_pressure(const tn_fv_real *q)
{
    /* Momentum times velocity: the momentum's square could overflow or vanish. */
    const tn_fv_real *momentum = q + TN_EULER_MOMENTUM;
    tn_fv_real twice_kinetic = momentum[0] * (momentum[0] * tn_euler_volume(q));
    TN_FV_EACH(d, TN_FV_DIMENSIONS - 1)
        twice_kinetic += momentum[1 + d] * (momentum[1 + d] * tn_euler_volume(q));
    return (tn_fv_real)((TN_FV_GAMMA)-1) * (q[TN_EULER_ENERGY] - twice_kinetic / 2);
}

TN_FN void tn_fv_flux(const tn_fv_real *q, const tn_fv_real *x, tn_fv_real t, int direction,
                      tn_fv_real *flux)
{
    (void)x, (void)t;
    const tn_fv_real velocity = q[TN_EULER_MOMENTUM + direction] * tn_euler_volume(q);
    const tn_fv_real pressure = tn_euler_pressure(q);
    flux[TN_EULER_DENSITY] = q[TN_EULER_MOMENTUM + direction];
    TN_FV_EACH(d, TN_FV_DIMENSIONS)
        flux[TN_EULER_MOMENTUM + d] = velocity * q[TN_EULER_MOMENTUM + d];
    flux[TN_EULER_MOMENTUM + direction] += pressure;
    flux[TN_EULER_ENERGY] = velocity * (q[TN_EULER_ENERGY] + pressure);
}

TN_FN tn_fv_real tn_fv_eigenvalue(const tn_fv_real *q, const tn_fv_real *x, tn_fv_real t,
                                  int direction)
{
    (void)x, (void)t;
    const tn_fv_real velocity = q[TN_EULER_MOMENTUM + direction] * tn_euler_volume(q);

    /* Without this, a negative density would cancel the sign of a negative pressure. */
    const tn_fv_real gamma = q[TN_EULER_DENSITY] > 0 ? (tn_fv_real)(TN_FV_GAMMA) : (tn_fv_real)NAN;
    return tn_abs(velocity) + tn_sqrt(gamma * tn_euler_pressure(q) * tn_euler_volume(q));
}

#endif
