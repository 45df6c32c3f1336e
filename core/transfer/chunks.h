/* Cutting a strided transfer into boxes that fit the staging memory. */
#ifndef CORE_TRANSFER_CHUNKS_H
#define CORE_TRANSFER_CHUNKS_H

#include "transfer/walk.h"

struct chunks {
    struct walk whole;
    int64_t take[WALK_MAX_RANK]; /* a chunk's extents, except at the far edges */
    int64_t count, largest_bytes;
};

/* Cuts a walk, which was simplified for its `host` side, into chunks of at most `most_bytes`. A
 * chunk takes the host's fastest axes whole, as far as they fit. It also takes a cache line's worth
 * of the device's fastest axis, unless that would shorten the host's contiguous runs to under
 * `least_run_bytes`. */
struct chunks chunks_cut(const struct walk *walk, walk_side host, int64_t most_bytes,
                         int64_t least_run_bytes);

struct walk chunks_at(const struct chunks *chunks, int64_t index);

#endif
