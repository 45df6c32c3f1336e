/* An upload or a download whose arguments have been checked. There are three routes. Direct: the
 * driver copies to or from the application's memory. In place: a kernel reads or writes that
 * memory. Staged: the host copies it in chunks through pinned buffers, while the device moves the
 * chunks before. */
#ifndef CORE_TRANSFER_HOST_TRANSFER_H
#define CORE_TRANSFER_HOST_TRANSFER_H

#include "memory/buffer.h"
#include "transfer/walk.h"

struct host_transfer {
    struct stream *stream;
    struct walk walk;
    walk_side host_side;  /* WALK_FROM for an upload, WALK_TO for a download */
    char *host;           /* the base of the walk's offsets on the host side */
    struct region device; /* the same for the device side */
    /* For a copy between devices, which is a contiguous upload: its source in place of `host`, and
     * the stream that downloads from there. */
    struct region remote;
    struct stream *remote_stream;
};

/* Chooses the route, and carries the transfer out. Unless it `waits`, the `host_bytes` at `host`
 * must be pinned. */
tenon_status host_transfer_run(struct host_transfer *transfer, uint64_t host_bytes, bool waits,
                               const char *caller);

/* The staged route. An upload returns once its source has been read, which may be before the device
 * has it all. */
tenon_status host_transfer_staged(const struct host_transfer *transfer);

/* ---- For both the direct and the staged route ---- */

/* The driver moves only contiguous bytes, so a device side that is strided goes through scratch
 * memory, which a kernel packs or unpacks. This allocates that for one chunk, or leaves `scratch`
 * without an allocation if none is needed. The chunks can all share it, since the stream runs them
 * in order. */
tenon_status host_transfer_allocate_scratch(const struct host_transfer *transfer, int64_t bytes,
                                            struct region *scratch);
void host_transfer_free_scratch(const struct host_transfer *transfer, const struct region *scratch);

/* Enqueues one chunk, whose host offsets count from `host`: a driver copy for each contiguous run,
 * and the kernel that packs or unpacks if there is scratch memory. */
tenon_status host_transfer_enqueue(const struct host_transfer *transfer, const struct walk *chunk,
                                   char *host, const struct region *scratch);

#endif
