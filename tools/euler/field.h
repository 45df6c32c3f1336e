/* The state of the whole grid on the host: the patches' interiors, in order, each as SoA. */
#ifndef EULER_FIELD_H
#define EULER_FIELD_H

#include "gas.h"
#include "grid.h"
#include "status.h"

typedef struct field {
    const grid *mesh;
    double time;
    double *values;
} field;

/* The offset of a cell's density. Its other variables follow at strides of a patch's cells. */
int64_t field_offset(const grid *mesh, home cell);

gas field_at(const field *state, place inside);

/* Fails with a message that names the first cell which is not physical, and the time. */
tenon_status field_check(const field *state);

#endif
