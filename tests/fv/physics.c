/* The systems as the reference sees them. The shipped ones are written from their equations. */
#include "reference.h"

#include "mixed.tn.c" /* NOLINT(bugprone-suspicious-include): one text for host and device */

#include <math.h>

physics physics_mixed(uint32_t terms)
{
    return (physics){
        .eigenvalue = mixed_eigenvalue,
        .flux = terms & TENON_FV_FLUX ? mixed_flux : NULL,
        .source = terms & TENON_FV_SOURCE ? mixed_source : NULL,
        .product = terms & TENON_FV_PRODUCT ? mixed_product : NULL,
        .damped_jump = terms & TENON_FV_DAMPED_JUMP ? mixed_damped_jump : NULL,
    };
}

#define IGNORE_THE_REST (void)axes, (void)unknowns, (void)variables, (void)x, (void)t

static double gas_pressure(int axes, const double *q)
{
    double kinetic = 0;
    for (int axis = 0; axis < axes; ++axis)
        kinetic += 0.5 * q[0] * pow(q[1 + axis] / q[0], 2);
    return 0.4 * (q[1 + axes] - kinetic);
}

static double gas_eigenvalue(MIXED_SHAPE const double *q, const double *x, double t, int direction)
{
    IGNORE_THE_REST;
    return fabs(q[1 + direction] / q[0]) + sqrt(1.4 * gas_pressure(axes, q) / q[0]);
}

static void gas_flux(MIXED_SHAPE const double *q, const double *x, double t, int direction,
                     double *flux)
{
    IGNORE_THE_REST;
    for (int u = 0; u < unknowns; ++u) {
        const double work = u == 1 + direction ? 1 : u == 1 + axes ? q[1 + direction] / q[0] : 0;
        flux[u] = q[u] * q[1 + direction] / q[0] + work * gas_pressure(axes, q);
    }
}

const physics physics_euler = {.eigenvalue = gas_eigenvalue, .flux = gas_flux};

static double water_eigenvalue(MIXED_SHAPE const double *q, const double *x, double t,
                               int direction)
{
    IGNORE_THE_REST;
    return fabs(q[1 + direction] / q[0]) + sqrt(9.81 * q[0]);
}

/* The textbook form, with the pressure in the flux and only the bed in the product. */
static void water_flux(MIXED_SHAPE const double *q, const double *x, double t, int direction,
                       double *flux)
{
    IGNORE_THE_REST;
    for (int u = 0; u < unknowns; ++u)
        flux[u] = q[u] * q[1 + direction] / q[0];
    flux[1 + direction] += 0.5 * 9.81 * q[0] * q[0];
}

static void water_product(MIXED_SHAPE const double *q, const double *jump, const double *x,
                          double t, int direction, double *product)
{
    IGNORE_THE_REST;
    product[1 + direction] = 9.81 * q[0] * jump[3];
}

static void water_damped_jump(MIXED_SHAPE const double *q, const double *jump, const double *x,
                              double t, int direction, double *damped)
{
    IGNORE_THE_REST, (void)q, (void)direction;
    damped[0] = jump[0] + jump[3];
}

const physics physics_shallow_water = {.eigenvalue = water_eigenvalue,
                                       .flux = water_flux,
                                       .product = water_product,
                                       .damped_jump = water_damped_jump};
