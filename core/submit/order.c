#include "submit/order.h"

#include "base/fp_modes.h"

tenon_status stream_wait_for_stream(struct stream *stream, struct stream *earlier)
{
    const tenon_backend *backend = stream->backend;
    if (!backend->event_create)
        return stream_drain(earlier);

    /* Holds both streams' locks, so that no other thread records `end` again before the wait for it
     * is enqueued. They are taken in the order of their handles, to avoid a deadlock. */
    const bool ascending = stream->handle < earlier->handle;
    lock_take(ascending ? &stream->lock : &earlier->lock);
    lock_take(ascending ? &earlier->lock : &stream->lock);
    tenon_status status = TENON_OK;
    if (!earlier->end)
        status = CALL_BACKEND(backend->event_create(earlier->physical->native, &earlier->end));
    if (status == TENON_OK)
        status = CALL_BACKEND(backend->event_record(earlier->native, earlier->end));
    if (status == TENON_OK)
        status = CALL_BACKEND(backend->event_wait(stream->native, earlier->end));
    lock_give(&earlier->lock);
    lock_give(&stream->lock);
    return status == TENON_OK ? TENON_OK : fault_report(stream, status);
}

static tenon_status wait_for_previous_users(struct stream *stream, const struct allocation *block)
{
    tenon_status status = TENON_OK;
    pthread_rwlock_rdlock(&stream->physical->streams_lock);
    LIST_EACH(stream, other, &stream->physical->streams) {
        if (status == TENON_OK && other != stream &&
            stream_may_still_use(other, block->previous_users, block->freed_at))
            status = stream_wait_for_stream(stream, other);
    }
    pthread_rwlock_unlock(&stream->physical->streams_lock);
    return status;
}

tenon_status stream_add_to_users(struct stream *stream, struct allocation *allocation)
{
    if (allocation->previous_users)
        TRY(wait_for_previous_users(stream, allocation));
    allocation->users |= stream->bit;
    return TENON_OK;
}
