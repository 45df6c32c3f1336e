#include "lifecycle/stream.h"

#include "base/environment.h"
#include "base/fp_modes.h"
#include "graph/record.h"
#include "launch/results.h"
#include "stream/timeline.h"
#include "submit/sync.h"
#include "transfer/staging.h"

#include <stdlib.h>

static void add_to_list(struct stream *self)
{
    struct physical *physical = self->physical;
    pthread_rwlock_wrlock(&physical->streams_lock);
    /* Takes the lowest free bit. The shared bit is never marked as taken, so it is the one that is
     * left when all the others are. */
    self->bit = ~physical->stream_bits & (physical->stream_bits + 1);
    physical->stream_bits |= self->bit & ~STREAM_SHARED_BIT;
    self->synced_at = physical->pool.clock;
    list_push(&physical->streams, &self->link);
    pthread_rwlock_unlock(&physical->streams_lock);
}

/* The caller holds `streams_lock` for writing. */
static void remove_from_list(struct stream *self)
{
    list_remove(&self->link);
    self->physical->stream_bits &= ~self->bit;
}

static void destroy(struct stream *self)
{
    handle_destroy(self->handle);
    profiler_switch(self, &self->section, NULL);
    timeline_destroy(self);
    if (self->end)
        CALL_BACKEND(self->backend->event_destroy(self->end));
    CALL_BACKEND(self->backend->stream_destroy(self->native));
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
        return CALL_BACKEND(
            physical->extension->stream_adopt(physical->native, adoption->stream, &self->native));
    return CALL_BACKEND(self->backend->stream_create(physical->native, &self->native));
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
    self->slow_path_flags = self->physical->checker ? STREAM_IS_CHECKED : 0;
    tenon_status status = create_native(self, adoption);
    if (pool_reclaim_for_retry(self->physical, &status))
        status = create_native(self, adoption);
    if (status != TENON_OK) {
        free(self);
        return status;
    }
    pthread_mutex_init(&self->recording_lock, NULL);
    profiler_attach(self);

    status = staging_create(self);
    if (status == TENON_OK)
        status = results_create(self);
    if (status == TENON_OK)
        status = timeline_create(self);
    if (status == TENON_OK)
        status = handle_create(HANDLE_STREAM, self, &self->handle);
    if (status != TENON_OK) {
        tenon_failure first = tenon_failure_begin(status);
        (void)CALL_BACKEND(self->backend->stream_sync(self->native));
        destroy(self);
        (void)tenon_failure_end(&first);
        return status;
    }
    add_to_list(self);
    *stream = self;
    return TENON_OK;
}

void stream_destroy_all(struct device *device)
{
    list leaving;
    list_init(&leaving);
    pthread_rwlock_wrlock(&device->physical->streams_lock);
    LIST_EACH(stream, each, &device->physical->streams) {
        if (each->device == device) {
            remove_from_list(each);
            list_push(&leaving, &each->link);
        }
    }
    pthread_rwlock_unlock(&device->physical->streams_lock);
    /* Outside the lock, since a driver may wait for the whole device when it releases memory. */
    LIST_EACH(stream, each, &leaving)
        destroy(each);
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
    graph_cancel_capture(self);
    tenon_failure first = tenon_failure_begin(stream_sync(self));
    pthread_rwlock_wrlock(&self->physical->streams_lock);
    remove_from_list(self);
    pthread_rwlock_unlock(&self->physical->streams_lock);
    destroy(self);
    return tenon_failure_end(&first);
}

tenon_device *tenon_stream_device(tenon_stream *stream)
{
    const struct stream *self = handle_resolve(stream, HANDLE_STREAM, __func__);
    return self ? handle_pointer(self->device->handle) : NULL;
}
