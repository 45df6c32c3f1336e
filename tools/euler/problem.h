/* The initial states. */
#ifndef EULER_PROBLEM_H
#define EULER_PROBLEM_H

#include "gas.h"
#include "grid.h"

typedef struct problem {
    bool is_tube;    /* else a blast wave */
    gas left, right; /* of a tube */
} problem;

/* Fills the interior of one patch, as SoA. */
void problem_fill_patch(const problem *task, const grid *mesh, int64_t patch, double *values);

#endif
