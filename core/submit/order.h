/* Ordering one stream's work after another's, on the device where the backend has events. */
#ifndef CORE_SUBMIT_ORDER_H
#define CORE_SUBMIT_ORDER_H

#include "memory/pool.h"
#include "stream/stream.h"

/* Makes later work on `stream` wait for the work now on `earlier`, which is on the same physical
 * device. Without events, the host waits instead. The caller holds `streams_lock` for reading, and
 * no stream's lock. */
tenon_status stream_wait_for_stream(struct stream *stream, struct stream *earlier);

/* The slow case of stream_use. */
tenon_status stream_add_to_users(struct stream *stream, struct allocation *allocation);

/* Call before the stream is given work on the allocation. The first time, this makes the stream
 * wait for the block's previous users, and tells the pool that it is a user now. The caller holds
 * no stream's lock. */
static inline tenon_status stream_use(struct stream *stream, struct allocation *allocation)
{
    if (atomic_load_explicit(&allocation->users, memory_order_relaxed) & stream->bit &
        ~STREAM_SHARED_BIT)
        return TENON_OK;
    return stream_add_to_users(stream, allocation);
}

#endif
