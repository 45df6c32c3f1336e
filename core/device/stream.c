#include "device/stream.h"

#include "base/environment.h"
#include "graph/record.h"
#include "kernel/alarm.h"
#include "trace/timeline.h"

#include <stdlib.h>

static void enlist(struct stream *self)
{
    struct physical *physical = self->physical;
    pthread_rwlock_wrlock(&physical->streams_lock);
    /* The lowest bit that is clear. Only the shared one is never set. */
    self->bit = ~physical->stream_bits & (physical->stream_bits + 1);
    physical->stream_bits |= self->bit & ~STREAM_SHARED_BIT;
    self->synced_at = physical->pool.clock;
    list_push(&physical->streams, &self->link);
    pthread_rwlock_unlock(&physical->streams_lock);
}

/* The caller holds the list of streams for writing. */
static void delist(struct stream *self)
{
    list_remove(&self->link);
    self->physical->stream_bits &= ~self->bit;
}

static void destroy(struct stream *self)
{
    handle_destroy(self->handle);
    timeline_destroy(self);
    if (self->end)
        self->backend->event_destroy(self->end);
    self->backend->stream_destroy(self->native);
    results_destroy(self);
    staging_destroy(self);
    fault_destroy(&self->fault);
    pthread_mutex_destroy(&self->recording_lock);
    free(self);
}

static tenon_status create_native(struct stream *self, const struct adoption *adoption)
{
    const struct physical *physical = self->physical;
    if (adoption)
        return physical->extension->stream_adopt(physical->native, adoption->stream, &self->native);
    return self->backend->stream_create(physical->native, &self->native);
}

tenon_status stream_create(struct device *device, const struct adoption *adoption,
                           struct stream **stream)
{
    struct stream *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    self->device = device;
    self->physical = device->physical;
    self->backend = device->physical->backend;
    self->sync_each_launch = environment_is_on("TENON_SYNC");
    tenon_status status = create_native(self, adoption);
    if (pool_makes_room(self->physical, &status))
        status = create_native(self, adoption);
    if (status != TENON_OK) {
        free(self);
        return status;
    }
    pthread_mutex_init(&self->recording_lock, NULL);

    status = staging_create(self);
    if (status == TENON_OK)
        status = results_create(self);
    if (status == TENON_OK)
        status = timeline_create(self);
    if (status == TENON_OK)
        status = handle_create(HANDLE_STREAM, self, &self->handle);
    if (status != TENON_OK) {
        tenon_failure first = tenon_failure_begin(status);
        (void)self->backend->stream_sync(self->native);
        destroy(self);
        (void)tenon_failure_end(&first);
        return status;
    }
    enlist(self);
    *stream = self;
    return TENON_OK;
}

void stream_destroy_all(struct device *device)
{
    pthread_rwlock_wrlock(&device->physical->streams_lock);
    LIST_EACH(stream, each, &device->physical->streams) {
        if (each->device == device) {
            delist(each);
            destroy(each);
        }
    }
    pthread_rwlock_unlock(&device->physical->streams_lock);
}

tenon_status stream_sync(struct stream *stream)
{
    const uint64_t clock = stream->physical->pool.clock;
    const uint64_t launched = stream->fault.launched;
    const uint64_t staged = stream->staging.queued;
    const tenon_status fetched = alarm_fetch(stream);
    /* Even if that failed: the caller may be about to release memory that earlier work uses. */
    tenon_status status = UNLIKELY(stream->timeline) ? timeline_sync(stream)
                                                     : stream->backend->stream_sync(stream->native);
    status = status == TENON_OK ? fetched : status;
    if (status != TENON_OK || fault_is_set(&stream->fault))
        return fault_report(stream, status);
    TRY(alarm_check(stream));
    /* A slower thread may set these back, which only makes their readers more careful. */
    atomic_store_explicit(&stream->synced_at, clock, memory_order_release);
    atomic_store_explicit(&stream->staging.finished, staged, memory_order_release);
    atomic_store_explicit(&stream->fault.finished, launched, memory_order_release);
    return TENON_OK;
}

tenon_status stream_drain(struct stream *stream)
{
    const tenon_status status = stream_sync(stream);
    return status == TENON_ERROR_DEVICE_FAULT ? TENON_OK : status;
}

tenon_status stream_follow(struct stream *stream, struct stream *earlier)
{
    const tenon_backend *backend = stream->backend;
    if (!backend->event_create)
        return stream_drain(earlier);

    /* Both locks, in a fixed order, so that nobody records the event again before it is awaited. */
    const bool ascending = stream->handle < earlier->handle;
    lock_take(ascending ? &stream->lock : &earlier->lock);
    lock_take(ascending ? &earlier->lock : &stream->lock);
    tenon_status status = TENON_OK;
    if (!earlier->end)
        status = backend->event_create(earlier->physical->native, &earlier->end);
    if (status == TENON_OK)
        status = backend->event_record(earlier->native, earlier->end);
    if (status == TENON_OK)
        status = backend->event_wait(stream->native, earlier->end);
    lock_give(&earlier->lock);
    lock_give(&stream->lock);
    return status == TENON_OK ? TENON_OK : fault_report(stream, status);
}

tenon_status tenon_stream_create(tenon_device *device, tenon_stream **stream)
{
    REQUIRE(stream);
    *stream = NULL;
    RESOLVE(device, owner, HANDLE_DEVICE, device);
    struct stream *self = NULL;
    TRY(stream_create(owner, NULL, &self));
    *stream = handle_pointer(self->handle);
    return TENON_OK;
}

tenon_status tenon_stream_destroy(tenon_stream *stream)
{
    if (!stream)
        return TENON_OK;
    RESOLVE(stream, self, HANDLE_STREAM, stream);
    if (self == self->device->stream)
        return REFUSE("%s: this is the stream that %s was opened with; closing the device "
                      "destroys it",
                      __func__, physical_id(self->physical));
    record_cancel(self);
    tenon_failure first = tenon_failure_begin(stream_sync(self));
    pthread_rwlock_wrlock(&self->physical->streams_lock);
    delist(self);
    pthread_rwlock_unlock(&self->physical->streams_lock);
    destroy(self);
    return tenon_failure_end(&first);
}

tenon_device *tenon_stream_device(tenon_stream *stream)
{
    const struct stream *self = handle_resolve(stream, HANDLE_STREAM, __func__);
    return self ? handle_pointer(self->device->handle) : NULL;
}

tenon_status tenon_sync(tenon_stream *stream)
{
    RESOLVE(stream, self, HANDLE_STREAM, stream);
    TRY(record_refuse(self, __func__));
    return stream_sync(self);
}
