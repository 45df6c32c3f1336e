/* Cutting a strided transfer into boxes that fit the staging memory. */
#ifndef CORE_TRANSFER_CHUNKS_H
#define CORE_TRANSFER_CHUNKS_H

#include "transfer/walk.h"

struct chunks {
    struct walk whole;
    int64_t take[WALK_MAX_RANK]; /* a chunk's extents, except at the far edges */
    int64_t count, largest_bytes;
};

/* The walk was simplified for its `host` side. Chunks follow the host's order, but are also thick
 * along the device's fastest axis if that leaves the host runs of `least_run_bytes`. */
struct chunks chunks_cut(const struct walk *walk, walk_side host, int64_t most_bytes,
                         int64_t least_run_bytes);

struct walk chunks_at(const struct chunks *chunks, int64_t index);

#endif
