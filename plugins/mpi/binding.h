/* Giving each rank its device. */
#ifndef MPI_BINDING_H
#define MPI_BINDING_H

#include "team.h"

typedef struct device_request {
    const char *selector;
    bool is_given;
    tenon_device *device; /* if it is */
} device_request;

/* Sets the team's device, its place on the node and its sharers. Collective. */
tenon_status binding_open(team *self, const device_request *request);

#endif
