#include "backend.h"

tenon_status stream_create(tenon_backend_device *device, tenon_backend_stream **stream)
{
    cl_command_queue queue = NULL;
    driver_calls calls = {0};
    MAKE(calls, queue, clCreateCommandQueue, device->context, device->facts->handle,
         CL_QUEUE_PROFILING_ENABLE);
    return calls.result ? calls_fail(calls) : stream_of_queue(device, queue, stream);
}

tenon_status stream_of_queue(const tenon_backend_device *device, cl_command_queue queue,
                             tenon_backend_stream **stream)
{
    *stream = malloc(sizeof **stream);
    if (!*stream) {
        RELEASE_OBJECT(clReleaseCommandQueue, queue);
        return TENON_FAIL_TO_ALLOCATE("a stream");
    }
    **stream = (tenon_backend_stream){.device = device, .queue = queue};
    return TENON_OK;
}

void stream_destroy(tenon_backend_stream *stream)
{
    RELEASE_OBJECT(clReleaseCommandQueue, stream->queue);
    free(stream);
}

tenon_status stream_sync(tenon_backend_stream *stream)
{
    driver_calls calls = {0};
    /* Mesa 22 waits only for a command that has not been flushed yet, so it is given one. */
    if (stream->device->facts->is_rusticl)
        CALL(calls, clEnqueueMarkerWithWaitList, stream->queue, 0, NULL, NULL);
    CALL(calls, clFinish, stream->queue);
    return calls_status_after_wait(calls);
}

tenon_status event_create(tenon_backend_device *device, tenon_backend_event **event)
{
    (void)device;
    *event = malloc(sizeof **event);
    if (!*event)
        return TENON_FAIL_TO_ALLOCATE("an event");
    **event = (tenon_backend_event){.lock = PTHREAD_MUTEX_INITIALIZER};
    return TENON_OK;
}

static void release_mark(cl_event mark)
{
    if (mark)
        RELEASE_OBJECT(clReleaseEvent, mark);
}

void event_destroy(tenon_backend_event *event)
{
    release_mark(event->mark);
    (void)pthread_mutex_destroy(&event->lock);
    free(event);
}

/* The latest mark, kept alive for the caller while another thread may record the next. */
static cl_event hold_mark(driver_calls *calls, tenon_backend_event *event)
{
    (void)pthread_mutex_lock(&event->lock);
    cl_event mark = event->mark;
    CALL(*calls, clRetainEvent, mark);
    (void)pthread_mutex_unlock(&event->lock);
    return calls->result ? NULL : mark;
}

tenon_status event_record(tenon_backend_stream *stream, tenon_backend_event *event)
{
    cl_event mark = NULL;
    driver_calls calls = {0};
    CALL(calls, clEnqueueMarkerWithWaitList, stream->queue, 0, NULL, &mark);
    /* Another queue may wait only for work that has been flushed. */
    CALL(calls, clFlush, stream->queue);
    if (!calls.result) {
        (void)pthread_mutex_lock(&event->lock);
        cl_event earlier = event->mark;
        event->mark = mark;
        mark = earlier;
        (void)pthread_mutex_unlock(&event->lock);
    }
    release_mark(mark);
    return calls_status(calls);
}

tenon_status event_wait(tenon_backend_stream *stream, tenon_backend_event *event)
{
    driver_calls calls = {0};
    cl_event mark = hold_mark(&calls, event);
    CALL(calls, clEnqueueBarrierWithWaitList, stream->queue, 1, &mark, NULL);
    release_mark(mark);
    return calls_status(calls);
}

tenon_status event_sync(tenon_backend_event *event)
{
    driver_calls calls = {0};
    cl_event mark = hold_mark(&calls, event);
    CALL(calls, clWaitForEvents, 1, &mark);
    release_mark(mark);
    return calls_status_after_wait(calls);
}

static cl_ulong read_nanoseconds(driver_calls *calls, tenon_backend_event *event)
{
    cl_ulong nanoseconds = 0;
    cl_event mark = hold_mark(calls, event);
    CALL(*calls, clGetEventProfilingInfo, mark, CL_PROFILING_COMMAND_END, sizeof nanoseconds,
         &nanoseconds, NULL);
    release_mark(mark);
    return nanoseconds;
}

tenon_status event_elapsed(tenon_backend_event *start, tenon_backend_event *end, double *seconds)
{
    driver_calls calls = {0};
    const cl_ulong from = read_nanoseconds(&calls, start);
    const cl_ulong to = read_nanoseconds(&calls, end);
    *seconds = 1e-9 * (double)(int64_t)(to - from);
    return calls_status(calls);
}
