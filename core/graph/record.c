#include "graph/record.h"

#include "capture/capture.h"
#include "graph/finish.h"
#include "graph/life.h"

void graph_cancel_capture(struct stream *stream)
{
    struct graph *graph = capture_lock(stream);
    if (!graph)
        return;
    device_discard(graph->device, &graph->owned);
    (void)capture_unlock(stream, TENON_OK);
}

tenon_status tenon_graph_begin(tenon_stream *stream)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    pthread_mutex_lock(&on->recording_lock);
    if (on->recording)
        return capture_unlock(on,
                              TENON_FAIL(TENON_ERROR_RECORDING,
                                         "%s: the stream is already recording a graph", __func__));
    const tenon_status status = graph_create(on->device, &on->recording);
    if (status == TENON_OK) {
        on->recording->recorder = on;
        on->slow_path_flags |= STREAM_RECORDS;
    }
    return capture_unlock(on, status);
}

static tenon_status finish(struct graph *graph, struct stream *stream)
{
    if (graph->invalidated_by.status != TENON_OK)
        return TENON_FAIL(
            graph->invalidated_by.status,
            "tenon_graph_end: the graph would lack work, since a call failed while it "
            "was recorded\n%s",
            graph->invalidated_by.message ? graph->invalidated_by.message : "");
    TRY(graph_check_resources(graph, HANDLE_BUFFER, "tenon_graph_end"));
    TRY(graph_check_resources(graph, HANDLE_KERNEL, "tenon_graph_end"));
    return graph_finish(graph, stream);
}

tenon_status tenon_graph_end(tenon_stream *stream, tenon_graph **graph)
{
    if (graph)
        *graph = NULL;
    else
        (void)tenon_graph_cancel(stream);
    REQUIRE(graph);
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    struct graph *self = capture_lock(on);
    if (!self)
        return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT,
                          "%s: the stream is not recording; call tenon_graph_begin first",
                          __func__);
    const int64_t begun = tenon_trace_begin();
    /* The lock stays held. Finishing submits work of its own, which would be captured if another
     * thread began a recording on this stream. */
    capture_stop(self);
    tenon_failure first = tenon_failure_begin(finish(self, on));
    if (first.status == TENON_OK)
        *graph = handle_pointer(self->handle);
    else
        device_discard(self->device, &self->owned);
    tenon_trace_end(begun, "graph", __func__);
    return capture_unlock(on, tenon_failure_end(&first));
}

tenon_status tenon_graph_cancel(tenon_stream *stream)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    graph_cancel_capture(on);
    return TENON_OK;
}
