#include "capture/capture.h"

#include "capture/graph.h"
#include "capture/step.h"

struct graph *capture_lock(struct stream *stream)
{
    if (!(stream_slow_path_flags(stream) & STREAM_RECORDS))
        return NULL;
    pthread_mutex_lock(&stream->recording_lock);
    struct graph *graph = stream->recording;
    if (!graph)
        pthread_mutex_unlock(&stream->recording_lock);
    return graph;
}

tenon_status capture_unlock(struct stream *stream, tenon_status status)
{
    if (stream->recording)
        tenon_failure_keep(&stream->recording->invalidated_by, status);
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

tenon_status capture_refuse(struct stream *stream, const char *caller)
{
    return capture_lock(stream) ? capture_unlock(stream, refuse(caller)) : TENON_OK;
}

tenon_status capture_invalidate(struct stream *stream, tenon_status status)
{
    return capture_lock(stream) ? capture_unlock(stream, status) : status;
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

bool capture_command(struct stream *stream, const struct command *command, tenon_status *status)
{
    struct graph *graph = capture_lock(stream);
    if (graph)
        *status = capture_unlock(stream, add_command(graph, command));
    return graph != NULL;
}

bool capture_retain(struct stream *stream, struct allocation *allocation, uint64_t handle)
{
    struct graph *graph = capture_lock(stream);
    if (!graph)
        return false;
    const uint32_t index = map_find(&graph->resource_of_handle, handle);
    const uint64_t own = index == MAP_ABSENT ? 0 : pool_hand_over(stream, allocation, handle);
    if (own) {
        graph->resources.at[index].handle = own;
        graph->resources.at[index].held = true;
        graph->info.held_bytes += allocation->bytes;
    }
    (void)capture_unlock(stream, TENON_OK);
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

void capture_stop(struct graph *graph)
{
    end_section(graph);
    graph->recorder->slow_path_flags &= ~(uint32_t)STREAM_RECORDS;
    graph->recorder->recording = NULL;
    graph->recorder = NULL;
}

tenon_status tenon_graph_section(tenon_stream *stream, const char *name)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    struct graph *graph = capture_lock(on);
    if (graph)
        return capture_unlock(on, start_section(graph, name));
    if (on->profiler) {
        pthread_mutex_lock(&on->recording_lock);
        profiler_switch(on, &on->section, name);
        pthread_mutex_unlock(&on->recording_lock);
    }
    return TENON_OK;
}

int tenon_graph_is_recording(tenon_stream *stream)
{
    const struct stream *on = handle_find((uintptr_t)stream, HANDLE_STREAM);
    return on && (stream_slow_path_flags(on) & STREAM_RECORDS);
}

tenon_status tenon_graph_refuse(tenon_stream *stream, const char *call)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    return capture_refuse(on, call ? call : "this call");
}

tenon_status tenon_graph_spoil(tenon_stream *stream, tenon_status status)
{
    struct stream *on = handle_find((uintptr_t)stream, HANDLE_STREAM);
    return on ? capture_invalidate(on, status) : status;
}
