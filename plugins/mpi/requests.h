/* A plan's MPI requests. Starting and waiting use the direction of the plan's current mode. */
#ifndef MPI_REQUESTS_H
#define MPI_REQUESTS_H

#include "plan.h"

/* Makes the persistent requests that send the side `source`. */
tenon_status requests_prepare(plan *self, int source);

/* Starts the receives and the sends. The device must have finished with the pack buffer and the
 * pinned memory.
 *
 * If `packed` is a failure, or once an MPI call fails, the remaining sends are replaced by empty
 * messages, which tell the neighbours of the failure, and the plan becomes PLAN_ABANDONED. The
 * receives start either way, so that no neighbour is left waiting. */
tenon_status requests_start(plan *self, tenon_status packed);

/* Waits for every started request, even if some fail. Unless `failed_rank` is null, lowers it to
 * the lowest neighbour that sent an empty message. */
tenon_status requests_wait(plan *self, int *failed_rank);

/* The first frees the MPI requests, so MPI must still be running. The second frees the host
 * memory. */
void requests_release(plan *self);
void requests_free(plan *self);

#endif
