/* Deciding which messages MPI takes straight from the device's memory. */
#ifndef MPI_TRANSPORT_H
#define MPI_TRANSPORT_H

#include "comm_context.h"

/* Sets the context's transport, and the reason for it. Collective. */
tenon_status transport_choose(comm_context *self);

#endif
