/* A plan's messages. The direction is that of the plan's mode. */
#ifndef MPI_TRAFFIC_H
#define MPI_TRAFFIC_H

#include "plan.h"

/* Makes the persistent requests that send the side `source`. */
tenon_status traffic_prepare(plan *self, int source);

/* The device has finished with the wire and the pinned memory. If `packed` is a failure, or from
 * the first that MPI has, empty messages go in place of this rank's, and the plan is abandoned. The
 * neighbours' messages are taken either way. */
tenon_status traffic_start(plan *self, tenon_status packed);

/* Waits for all that was started, even if some fails. Lowers `failed_rank`, unless it is null, to
 * each neighbour that sent an empty message. */
tenon_status traffic_wait(plan *self, int *failed_rank);

/* The first needs MPI to be running. */
void traffic_free_requests(plan *self);
void traffic_free(plan *self);

#endif
