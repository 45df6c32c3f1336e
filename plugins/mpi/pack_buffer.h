/* The memory that a plan's messages pass through: the pack buffer on the device, whose layout is in
 * plan.h, and pinned host memory for its staged parts. */
#ifndef MPI_PACK_BUFFER_H
#define MPI_PACK_BUFFER_H

#include "plan.h"

/* Gives each route its place, and allocates the pack buffer and the pinned memory. */
tenon_status pack_buffer_prepare(plan *self);

/* Waits for the device to finish with the plan, and frees all that the plan has there. */
tenon_status pack_buffer_release(plan *self);

/* The address that MPI gets for one side of a route to another rank. */
char *pack_buffer_message(const plan *self, const route *path, int which);

#endif
