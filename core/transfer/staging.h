/* A stream's ring of pinned memory, which transfers of pageable memory pass through.
 *
 * Each stream has its own, so that no transfer waits for another stream's work. A slot is pinned
 * when it is first needed, and the ring starts again at slot 0 whenever the stream was waited for,
 * so a program of small transfers pins one slot only. */
#ifndef CORE_TRANSFER_STAGING_H
#define CORE_TRANSFER_STAGING_H

#include "stream/stream.h"

/* Reads TENON_STAGING_BYTES. Call staging_destroy, on an idle stream, even if this fails. */
tenon_status staging_create(struct stream *stream);
void staging_destroy(struct stream *stream);

/* The part of the ring that one transfer uses. Chunk i goes in staging_slot(i), at
 * `offset_bytes`. */
struct staging_span {
    int first_slot;
    int64_t offset_bytes;
};

/* Reserves a span and, unless it fails, locks the ring until staging_leave. A transfer of one chunk
 * may be packed after earlier ones in the current slot. Its offset is then nonzero, and it need not
 * wait for that slot. */
tenon_status staging_enter(struct stream *stream, int64_t chunks, int64_t chunk_bytes,
                           struct staging_span *span);
void staging_leave(struct stream *stream, tenon_status outcome);

struct staging_slot *staging_slot(struct stream *stream, struct staging_span span, int64_t chunk);

/* Records the slot's event, once all the work that uses the slot has been enqueued. */
tenon_status staging_mark(struct stream *stream, struct staging_slot *slot);

/* Waits until the stream has finished with the slot. */
tenon_status staging_await(struct stream *stream, struct staging_slot *slot);

#endif
