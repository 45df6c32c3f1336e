#include "backend.h"

tenon_status stream_create(tenon_backend_device *device, tenon_backend_stream **stream)
{
    tenon_backend_stream *made = calloc(1, sizeof *made);
    if (!made)
        return TENON_FAIL_TO_ALLOCATE("a stream");
    made->context = device->context;
    made->implies_context = device->driver_version >= 13000;

    /* Non-blocking, so that the application's work on the default stream does not hold it up. */
    driver_scope scope = scope_enter(made->context);
    CALL(scope, cuStreamCreate, &made->handle, CU_STREAM_NON_BLOCKING);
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
        RELEASE_OBJECT(stream->context, cuStreamDestroy, stream->handle);
    free(stream);
}

tenon_status stream_sync(tenon_backend_stream *stream)
{
    driver_scope scope = scope_enter(stream->context);
    CALL(scope, cuStreamSynchronize, stream->handle);
    return scope_leave(&scope);
}

tenon_status event_create(tenon_backend_device *device, tenon_backend_event **event)
{
    tenon_backend_event *made = calloc(1, sizeof *made);
    if (!made)
        return TENON_FAIL_TO_ALLOCATE("an event");
    made->context = device->context;

    driver_scope scope = scope_enter(made->context);
    CALL(scope, cuEventCreate, &made->handle, CU_EVENT_DEFAULT);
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
        RELEASE_OBJECT(event->context, cuEventDestroy, event->handle);
    free(event);
}

tenon_status event_record(tenon_backend_stream *stream, tenon_backend_event *event)
{
    driver_scope scope = scope_enter(stream->context);
    CALL(scope, cuEventRecord, event->handle, stream->handle);
    return scope_leave(&scope);
}

tenon_status event_wait(tenon_backend_stream *stream, tenon_backend_event *event)
{
    driver_scope scope = scope_enter(stream->context);
    CALL(scope, cuStreamWaitEvent, stream->handle, event->handle, CU_EVENT_WAIT_DEFAULT);
    return scope_leave(&scope);
}

tenon_status event_sync(tenon_backend_event *event)
{
    driver_scope scope = scope_enter(event->context);
    CALL(scope, cuEventSynchronize, event->handle);
    return scope_leave(&scope);
}

tenon_status event_elapsed(tenon_backend_event *start, tenon_backend_event *end, double *seconds)
{
    float milliseconds = 0;
    driver_scope scope = scope_enter(start->context);
    CALL(scope, cuEventElapsedTime, &milliseconds, start->handle, end->handle);
    *seconds = 1e-3 * milliseconds;
    return scope_leave(&scope);
}
