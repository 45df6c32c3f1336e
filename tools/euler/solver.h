/* A rank's patches on its device, and one step of them all. Every rank makes each call. */
#ifndef EULER_SOLVER_H
#define EULER_SOLVER_H

#include "field.h"
#include "options.h"
#include "ranks.h"

#include <tenon/fv.h>

typedef struct solver {
    grid mesh;
    share mine;  /* of the grid's patches */
    share inner; /* of those; border.h explains it, and the buffers below */
    tenon_device *device;
    tenon_stream *stream;
    tenon_fv fv;
    tenon_fv_method method;
    tenon_kernel *fill_patches, *set_time, *largest;
    tenon_fv_batch batch; /* its outputs begin the state, and its inputs are filled from that */
    tenon_buffer state, links, late_links;
} solver;

/* Opens the device and puts the initial state on it. Close `self` even if this fails. */
tenon_status solver_open(const options *chosen, solver *self);
tenon_status solver_close(solver *self);

/* Advances all patches, and gives the largest wave speed afterwards, which is not finite if the
 * state is no longer physical. A step of 0 changes nothing, and so gives the present speed. */
tenon_status solver_step(solver *self, double time, double time_step, double *speed);

/* Only the first rank gets the whole state. The caller frees state->values, even if this fails. */
tenon_status solver_read(const solver *self, double time, field *state);

#endif
