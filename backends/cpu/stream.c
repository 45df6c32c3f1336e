/* Streams and events. Submitted work is already done, so there is never anything to wait for. */
#include "backend.h"

#include <stdlib.h>
#include <time.h>

tenon_status stream_create(tenon_backend_device *device, tenon_backend_stream **stream)
{
    *stream = malloc(sizeof **stream);
    if (!*stream)
        return TENON_FAIL_TO_ALLOCATE("a stream");
    (*stream)->device = device;
    return TENON_OK;
}

void stream_destroy(tenon_backend_stream *stream)
{
    free(stream);
}

tenon_status stream_sync(tenon_backend_stream *stream)
{
    (void)stream;
    return TENON_OK;
}

tenon_status event_create(tenon_backend_device *device, tenon_backend_event **event)
{
    (void)device;
    *event = calloc(1, sizeof **event);
    return *event ? TENON_OK : TENON_FAIL_TO_ALLOCATE("an event");
}

void event_destroy(tenon_backend_event *event)
{
    free(event);
}

tenon_status event_record(tenon_backend_stream *stream, tenon_backend_event *event)
{
    (void)stream;
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    atomic_store(&event->nanoseconds, (int64_t)now.tv_sec * 1000000000 + now.tv_nsec);
    return TENON_OK;
}

tenon_status event_sync(tenon_backend_event *event)
{
    /* Reading the mark makes the recording thread's earlier writes visible to this one. */
    (void)atomic_load(&event->nanoseconds);
    return TENON_OK;
}

tenon_status event_wait(tenon_backend_stream *stream, tenon_backend_event *event)
{
    (void)stream;
    return event_sync(event);
}

tenon_status event_elapsed(tenon_backend_event *start, tenon_backend_event *end, double *seconds)
{
    *seconds = 1e-9 * (double)(atomic_load(&end->nanoseconds) - atomic_load(&start->nanoseconds));
    return TENON_OK;
}
