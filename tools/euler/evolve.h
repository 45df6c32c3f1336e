/* The time loop. */
#ifndef EULER_EVOLVE_H
#define EULER_EVOLVE_H

#include "solver.h"

/* Steps to the final time, or fails as soon as the state is not physical. */
tenon_status evolve(solver *self, const options *chosen);

#endif
