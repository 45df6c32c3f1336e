/* The handshake of a new plan, which checks that each rank sends what its neighbours expect. */
#ifndef MPI_HANDSHAKE_H
#define MPI_HANDSHAKE_H

#include "plan.h"

/* Collective, but only the ranks that find a mismatch fail. The caller must therefore call agree()
 * next, which also keeps this handshake's messages apart from the next plan's. */
tenon_status handshake_run(const plan *self);

#endif
