/* Deciding which messages MPI takes straight from the device's memory. */
#ifndef MPI_TRANSPORT_H
#define MPI_TRANSPORT_H

#include "team.h"

/* Sets the team's transport and its reason. Collective. */
tenon_status transport_choose(team *self);

#endif
