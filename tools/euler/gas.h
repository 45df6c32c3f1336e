/* The state of an ideal gas, as people give it and as the scheme conserves it. */
#ifndef EULER_GAS_H
#define EULER_GAS_H

#include "shared.h"

#include <stdbool.h>

typedef struct gas {
    double density;
    double velocity[MAX_AXES];
    double pressure;
} gas;

void gas_to_conserved(gas state, int axes, double *conserved);
gas gas_from_conserved(const double *conserved, int axes);

/* Whether all is finite, and the density and pressure are positive. */
bool gas_is_physical(gas state);

#endif
