/* Events. Where the backend has none, recording waits for the stream and reads the host's clock. */
#include "base/clock.h"
#include "base/fp_modes.h"
#include "capture/capture.h"
#include "submit/submit.h"
#include "submit/sync.h"

#include <stdlib.h>

struct event {
    struct owned owned;
    uint64_t handle;
    struct device *device;
    tenon_backend_event *native;
    _Atomic uint64_t stream;     /* the handle of the stream that it was last recorded on, or 0 */
    _Atomic uint64_t receipts;   /* how many of that stream's were ready then */
    _Atomic int64_t nanoseconds; /* when it was recorded, if the backend has no events */
};

static void destroy(struct owned *owned)
{
    struct event *self = (struct event *)owned;
    handle_destroy(self->handle);
    if (self->native)
        CALL_BACKEND(self->device->physical->backend->event_destroy(self->native));
    free(self);
}

tenon_status tenon_event_create(tenon_device *device, tenon_event **event)
{
    REQUIRE(event);
    *event = NULL;
    RESOLVE(device, owner, HANDLE_DEVICE, device);
    const struct physical *physical = owner->physical;
    struct event *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    self->device = owner;
    tenon_status status = handle_create(HANDLE_EVENT, self, &self->handle);
    if (status == TENON_OK && physical->backend->event_create)
        status = CALL_BACKEND(physical->backend->event_create(physical->native, &self->native));
    if (status != TENON_OK) {
        destroy(&self->owned);
        return status;
    }
    device_own(owner, &self->owned, destroy);
    *event = handle_pointer(self->handle);
    return TENON_OK;
}

tenon_status tenon_event_destroy(tenon_event *event)
{
    if (!event)
        return TENON_OK;
    RESOLVE(event, self, HANDLE_EVENT, event);
    device_discard(self->device, &self->owned);
    return TENON_OK;
}

static tenon_status check_recorded(const struct event *self, const char *caller)
{
    if (self->stream)
        return TENON_OK;
    return REFUSE("%s: the event was never recorded", caller);
}

static tenon_status check_same_device(const struct event *self, const struct physical *other,
                                      const char *caller)
{
    if (self->device->physical == other)
        return TENON_OK;
    return REFUSE("%s: the event belongs to %s, not to %s", caller,
                  physical_id(self->device->physical), physical_id(other));
}

static tenon_status wait_on_host(const struct event *self, const char *caller)
{
    TRY(check_recorded(self, caller));
    struct physical *physical = self->device->physical;
    const uint64_t receipts = self->receipts;
    tenon_status status =
        self->native ? CALL_BACKEND(physical->backend->event_sync(self->native)) : TENON_OK;
    /* Reports any fault of the stream that the event was recorded on. The lock keeps that stream
     * from being destroyed meanwhile. */
    pthread_rwlock_rdlock(&physical->streams_lock);
    LIST_EACH(stream, each, &physical->streams) {
        if (each->handle != self->stream)
            continue;
        status = status == TENON_OK ? stream_check_progress(each, receipts) : status;
        status = stream_finish_wait(each, fault_report(each, status));
    }
    pthread_rwlock_unlock(&physical->streams_lock);
    return status;
}

tenon_status tenon_event_record(tenon_stream *stream, tenon_event *event)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    TRY(capture_refuse(on, __func__));
    RESOLVE(event, self, HANDLE_EVENT, event);
    TRY(check_same_device(self, on->physical, __func__));
    if (self->native) {
        TRY(stream_fetch_faults(on));
        const uint64_t receipts = on->results.receipts.ready;
        TRY(submit_command(on, &(struct command){COMMAND_RECORD_EVENT, .event = self->native}));
        self->receipts = receipts;
    } else {
        TRY(stream_sync(on));
        self->nanoseconds = clock_nanoseconds();
    }
    self->stream = on->handle;
    return TENON_OK;
}

tenon_status tenon_stream_wait(tenon_stream *stream, tenon_event *event)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    TRY(capture_refuse(on, __func__));
    RESOLVE(event, self, HANDLE_EVENT, event);
    if (!self->native || self->device->physical != on->physical)
        return wait_on_host(self, __func__);
    TRY(check_recorded(self, __func__));
    return submit_command(on, &(struct command){COMMAND_WAIT_EVENT, .event = self->native});
}

tenon_status tenon_event_sync(tenon_event *event)
{
    RESOLVE(event, self, HANDLE_EVENT, event);
    return wait_on_host(self, __func__);
}

tenon_status tenon_event_elapsed(tenon_event *start, tenon_event *end, double *seconds)
{
    REQUIRE(seconds);
    RESOLVE(event, from, HANDLE_EVENT, start);
    RESOLVE(event, to, HANDLE_EVENT, end);
    TRY(check_same_device(to, from->device->physical, __func__));
    TRY(wait_on_host(from, __func__));
    TRY(wait_on_host(to, __func__));
    USE_DEFAULT_FP_MODES();
    if (from->native)
        return from->device->physical->backend->event_elapsed(from->native, to->native, seconds);
    *seconds = 1e-9 * (double)(to->nanoseconds - from->nanoseconds);
    return TENON_OK;
}
