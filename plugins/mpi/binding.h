/* Giving each rank its device. */
#ifndef MPI_BINDING_H
#define MPI_BINDING_H

#include "comm_context.h"

typedef struct device_request {
    const char *selector;
    bool is_given;
    tenon_device *device; /* the application's own, if `is_given` */
} device_request;

/* Chooses and opens this rank's device, and fills in its rank on the node and the number of ranks
 * that share the device. Collective. */
tenon_status binding_open(comm_context *self, const device_request *request);

#endif
