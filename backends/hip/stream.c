#include "backend.h"

tenon_status stream_create(tenon_backend_device *device, tenon_backend_stream **stream)
{
    tenon_backend_stream *made = calloc(1, sizeof *made);
    if (!made)
        return TENON_FAIL_TO_ALLOCATE("a stream");
    made->device = device->index;

    /* Non-blocking, so that the application's work on the default stream does not hold it up. */
    driver_scope scope = scope_enter(made->device);
    CALL(scope, hipStreamCreateWithFlags, &made->handle, hipStreamNonBlocking);
    const tenon_status status = scope_leave(&scope);
    if (status)
        stream_destroy(made);
    else
        *stream = made;
    return status;
}

void stream_destroy(tenon_backend_stream *stream)
{
    if (stream->handle && !stream->adopted)
        RELEASE_OBJECT(stream->device, hipStreamDestroy, stream->handle);
    free(stream);
}

tenon_status stream_sync(tenon_backend_stream *stream)
{
    driver_scope scope = scope_enter(stream->device);
    CALL(scope, hipStreamSynchronize, stream->handle);
    return scope_leave(&scope);
}

tenon_status event_create(tenon_backend_device *device, tenon_backend_event **event)
{
    tenon_backend_event *made = calloc(1, sizeof *made);
    if (!made)
        return TENON_FAIL_TO_ALLOCATE("an event");
    made->device = device->index;

    driver_scope scope = scope_enter(made->device);
    CALL(scope, hipEventCreateWithFlags, &made->handle, hipEventDefault);
    const tenon_status status = scope_leave(&scope);
    if (status)
        event_destroy(made);
    else
        *event = made;
    return status;
}

void event_destroy(tenon_backend_event *event)
{
    if (event->handle)
        RELEASE_OBJECT(event->device, hipEventDestroy, event->handle);
    free(event);
}

tenon_status event_record(tenon_backend_stream *stream, tenon_backend_event *event)
{
    driver_scope scope = scope_enter(stream->device);
    CALL(scope, hipEventRecord, event->handle, stream->handle);
    return scope_leave(&scope);
}

tenon_status event_wait(tenon_backend_stream *stream, tenon_backend_event *event)
{
    driver_scope scope = scope_enter(stream->device);
    CALL(scope, hipStreamWaitEvent, stream->handle, event->handle, 0);
    return scope_leave(&scope);
}

tenon_status event_sync(tenon_backend_event *event)
{
    driver_scope scope = scope_enter(event->device);
    CALL(scope, hipEventSynchronize, event->handle);
    return scope_leave(&scope);
}

tenon_status event_elapsed(tenon_backend_event *start, tenon_backend_event *end, double *seconds)
{
    float milliseconds = 0;
    driver_scope scope = scope_enter(start->device);
    CALL(scope, hipEventElapsedTime, &milliseconds, start->handle, end->handle);
    *seconds = 1e-3 * milliseconds;
    return scope_leave(&scope);
}
