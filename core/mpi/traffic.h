/* A plan's messages. The direction is that of the plan's mode. */
#ifndef MPI_TRAFFIC_H
#define MPI_TRAFFIC_H

#include "plan.h"

/* Makes the persistent requests that send the side `source`. */
tenon_status traffic_prepare(plan *self, int source);

/* The device has finished with the wire and the pinned memory. */
tenon_status traffic_start(plan *self);

/* Takes the neighbours' messages as usual, and sends empty ones in place of this rank's. */
tenon_status traffic_start_empty(plan *self);

/* Waits for what was started. If a neighbour sent an empty message, stores its rank. */
tenon_status traffic_wait(plan *self, int *failed_rank);

/* The first needs MPI to be running. */
void traffic_free_requests(plan *self);
void traffic_free(plan *self);

#endif
