#include "graph/record.h"

#include "graph/graph.h"
#include "graph/step.h"

/* The graph that the stream records, locked; or null, with no lock held. */
static struct graph *enter(struct stream *stream)
{
    if (!(stream_detours(stream) & STREAM_RECORDS))
        return NULL;
    pthread_mutex_lock(&stream->recording_lock);
    struct graph *graph = stream->recording;
    if (!graph)
        pthread_mutex_unlock(&stream->recording_lock);
    return graph;
}

static tenon_status leave(struct stream *stream, tenon_status status)
{
    if (stream->recording)
        tenon_failure_keep(&stream->recording->spoilt, status);
    pthread_mutex_unlock(&stream->recording_lock);
    return status;
}

static tenon_status refuse(const char *what)
{
    return TENON_FAIL(TENON_ERROR_RECORDING,
                      "%s cannot be recorded, and the stream is recording a graph\n"
                      "do it before tenon_graph_begin, or between replays",
                      what);
}

tenon_status record_refuse(struct stream *stream, const char *caller)
{
    return enter(stream) ? leave(stream, refuse(caller)) : TENON_OK;
}

tenon_status record_spoil(struct stream *stream, tenon_status status)
{
    return enter(stream) ? leave(stream, status) : status;
}

static tenon_status add_command(struct graph *graph, const struct command *command)
{
    if (command->kind == COMMAND_COPY)
        return step_add_copy(graph, command);
    if (command->kind != COMMAND_LAUNCH)
        return refuse("work other than launches, copies and fills");
    const struct bound_launch *launch = command->launch;
    if (launch->host_result_count == 0)
        return step_add_launch(graph, launch);
    return TENON_FAIL(TENON_ERROR_RECORDING,
                      "kernel \"%s\" of \"%s\" cannot give \"%s\" to the host, since the stream is "
                      "recording a graph\npass a buffer of one element, and download it after the "
                      "replay",
                      launch->kernel->signature->name, launch->kernel->module->info.name,
                      launch->host_results[0].parameter->name);
}

bool record_command(struct stream *stream, const struct command *command, tenon_status *status)
{
    struct graph *graph = enter(stream);
    if (graph)
        *status = leave(stream, add_command(graph, command));
    return graph != NULL;
}

bool record_hold(struct stream *stream, struct allocation *allocation, uint64_t handle)
{
    struct graph *graph = enter(stream);
    if (!graph)
        return false;
    const uint32_t index = map_find(&graph->need_of_handle, handle);
    const uint64_t own = index == MAP_ABSENT ? 0 : pool_hand_over(stream, allocation, handle);
    if (own) {
        graph->needs.at[index].handle = own;
        graph->needs.at[index].held = true;
        graph->info.held_bytes += allocation->bytes;
    }
    (void)leave(stream, TENON_OK);
    return own != 0;
}

static void end_section(struct graph *graph)
{
    struct section *last =
        graph->sections.count ? &graph->sections.at[graph->sections.count - 1] : NULL;
    if (last && last->end == NO_STEP)
        last->end = graph->steps.count;
}

static tenon_status start_section(struct graph *graph, const char *name)
{
    end_section(graph);
    if (!name)
        return TENON_OK;
    TRY(ARRAY_PUSH(graph->sections, (struct section){NULL, graph->steps.count, NO_STEP}));
    char **copy = &graph->sections.at[graph->sections.count - 1].name;
    *copy = strdup(name);
    return *copy ? TENON_OK : FAIL_NO_MEMORY();
}

void record_detach(struct graph *graph)
{
    end_section(graph);
    graph->recorder->detours &= ~(uint32_t)STREAM_RECORDS;
    graph->recorder->recording = NULL;
    graph->recorder = NULL;
}

void record_cancel(struct stream *stream)
{
    struct graph *graph = enter(stream);
    if (!graph)
        return;
    device_discard(graph->device, &graph->owned);
    (void)leave(stream, TENON_OK);
}

tenon_status tenon_graph_begin(tenon_stream *stream)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    pthread_mutex_lock(&on->recording_lock);
    if (on->recording)
        return leave(on, TENON_FAIL(TENON_ERROR_RECORDING,
                                    "%s: the stream is already recording a graph", __func__));
    const tenon_status status = graph_create(on->device, &on->recording);
    if (status == TENON_OK) {
        on->recording->recorder = on;
        on->detours |= STREAM_RECORDS;
    }
    return leave(on, status);
}

tenon_status tenon_graph_section(tenon_stream *stream, const char *name)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    struct graph *graph = enter(on);
    return graph ? leave(on, start_section(graph, name)) : TENON_OK;
}

static tenon_status finish(struct graph *graph, struct stream *stream)
{
    if (graph->spoilt.status != TENON_OK)
        return TENON_FAIL(
            graph->spoilt.status,
            "tenon_graph_end: the graph would lack work, since a call failed while it "
            "was recorded\n%s",
            graph->spoilt.message ? graph->spoilt.message : "");
    TRY(graph_check(graph, HANDLE_BUFFER, "tenon_graph_end"));
    TRY(graph_check(graph, HANDLE_KERNEL, "tenon_graph_end"));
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
    struct graph *self = enter(on);
    if (!self)
        return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT,
                          "%s: the stream is not recording; call tenon_graph_begin first",
                          __func__);
    const int64_t begun = tenon_trace_begin();
    /* The lock stays held, so that finishing cannot become part of another thread's recording. */
    record_detach(self);
    tenon_failure first = tenon_failure_begin(finish(self, on));
    if (first.status == TENON_OK)
        *graph = handle_pointer(self->handle);
    else
        device_discard(self->device, &self->owned);
    tenon_trace_end(begun, "graph", __func__);
    return leave(on, tenon_failure_end(&first));
}

tenon_status tenon_graph_cancel(tenon_stream *stream)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    record_cancel(on);
    return TENON_OK;
}

int tenon_graph_is_recording(tenon_stream *stream)
{
    const struct stream *on = handle_find((uintptr_t)stream, HANDLE_STREAM);
    return on && (stream_detours(on) & STREAM_RECORDS);
}

tenon_status tenon_graph_refuse(tenon_stream *stream, const char *call)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    return record_refuse(on, call ? call : "this call");
}

tenon_status tenon_graph_spoil(tenon_stream *stream, tenon_status status)
{
    struct stream *on = handle_find((uintptr_t)stream, HANDLE_STREAM);
    return on ? record_spoil(on, status) : status;
}
