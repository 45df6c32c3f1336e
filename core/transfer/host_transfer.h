/* A checked transfer between the host and a device, and the ways of carrying one out. */
#ifndef CORE_TRANSFER_HOST_TRANSFER_H
#define CORE_TRANSFER_HOST_TRANSFER_H

#include "memory/buffer.h"
#include "transfer/walk.h"

struct host_transfer {
    struct stream *stream;
    struct walk walk;
    walk_side host_side;
    char *host;           /* where the host side's offsets count from */
    struct region device; /* likewise */
    /* In place of `host`, for a plain upload: memory on another device, and its stream. */
    struct region remote;
    struct stream *remote_stream;
};

/* Chooses the way. Unless it `waits`, the `host_bytes` at `host` must be pinned. */
tenon_status host_transfer_run(struct host_transfer *transfer, uint64_t host_bytes, bool waits,
                               const char *caller);

/* Through the stream's staging memory. An upload returns once its source has been read. */
tenon_status host_transfer_staged(const struct host_transfer *transfer);

/* ---- The step that both ways share ---- */

/* Device memory for one chunk, unless the device's side is dense in the host's order and needs
 * none. Chunks take turns in it by the order of the stream. */
tenon_status host_transfer_allocate_scratch(const struct host_transfer *transfer, int64_t bytes,
                                            struct region *scratch);
void host_transfer_free_scratch(const struct host_transfer *transfer, const struct region *scratch);

/* Enqueues a chunk whose host side counts from `host`, with one transfer for each of its runs. */
tenon_status host_transfer_enqueue(const struct host_transfer *transfer, const struct walk *chunk,
                                   char *host, const struct region *scratch);

#endif
