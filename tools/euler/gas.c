#include "gas.h"

#include <math.h>

/* That of the fv plugin's specialisations. */
static const double heat_ratio = 1.4;

static double kinetic_energy(gas state)
{
    double squared = 0;
    for (int axis = 0; axis < MAX_AXES; ++axis)
        squared += state.velocity[axis] * state.velocity[axis];
    return state.density * squared / 2;
}

void gas_to_conserved(gas state, int axes, double *conserved)
{
    conserved[DENSITY] = state.density;
    for (int axis = 0; axis < axes; ++axis)
        conserved[MOMENTUM + axis] = state.density * state.velocity[axis];
    conserved[MOMENTUM + axes] = state.pressure / (heat_ratio - 1) + kinetic_energy(state);
}

gas gas_from_conserved(const double *conserved, int axes)
{
    gas state = {.density = conserved[DENSITY]};
    for (int axis = 0; axis < axes; ++axis)
        state.velocity[axis] = conserved[MOMENTUM + axis] / state.density;
    state.pressure = (heat_ratio - 1) * (conserved[MOMENTUM + axes] - kinetic_energy(state));
    return state;
}

bool gas_is_physical(gas state)
{
    return state.density > 0 && state.pressure > 0 && isfinite(state.pressure) &&
           isfinite(kinetic_energy(state));
}
