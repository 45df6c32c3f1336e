/* The processes that share the grid: alone.c in tenon-euler, mpi/ranks.c in tenon-euler-mpi.
 * Every rank makes each call, and all but ranks_begin and ranks_end fail on all ranks or none. */
#ifndef EULER_RANKS_H
#define EULER_RANKS_H

#include "status.h"

#include <stdbool.h>

/* Under an MPI launcher, tenon-euler becomes tenon-euler-mpi here. */
tenon_status ranks_start(char **argv);
void ranks_stop(void);

/* The first rank alone prints and writes files. */
bool ranks_is_first(void);

/* The first rank's status, before any device is open. Only that rank has the message. */
tenon_status ranks_follow_first(tenon_status status);

tenon_status ranks_open(const char *selector, tenon_device **device);
tenon_status ranks_close(tenon_device *device);
tenon_status ranks_load(tenon_device *device, const char *plugin, tenon_module **module);
tenon_status ranks_agree(tenon_status status);

/* A run of the grid's patches. */
typedef struct share {
    int64_t first, count;
} share;

share ranks_share(int64_t patch_count);

/* A value that this rank needs from another's patches. */
typedef struct import {
    int64_t from; /* among the whole grid's interiors */
    int64_t to;   /* in this rank's state */
} import;

/* Plans the exchange, for a state of `state_values` that begins with this rank's interiors. */
tenon_status ranks_connect(int64_t patch_count, int64_t patch_values, int64_t state_values,
                           const import *imports, int64_t import_count);
tenon_status ranks_begin(tenon_stream *stream, tenon_buffer state);
tenon_status ranks_end(void);

/* Makes `speed` the largest of all, or NaN if any is. `status` is that of this rank's step. */
tenon_status ranks_largest(tenon_status status, double *speed);

/* `values` holds this rank's interiors. On the first rank it has room for all, and gets them. */
void ranks_gather(int64_t patch_count, int64_t patch_values, double *values);

#endif
