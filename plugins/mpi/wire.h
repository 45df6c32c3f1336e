/* The memory that a plan's messages pass through. plan.h has its layout. */
#ifndef MPI_WIRE_H
#define MPI_WIRE_H

#include "plan.h"

/* Gives each route its place, and allocates the wire and the pinned memory. */
tenon_status wire_prepare(plan *self);

/* Waits for the device to finish with the plan, and frees all that the plan has there. */
tenon_status wire_release(plan *self);

/* Where MPI finds one side of a route to another rank. */
char *wire_message(const plan *self, const route *path, int which);

#endif
