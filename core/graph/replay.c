/* Replaying a graph: as one graph of the driver's, or step by step. */
#include "base/fp_modes.h"
#include "capture/capture.h"
#include "capture/step.h"
#include "graph/life.h"
#include "submit/messages.h"
#include "submit/submit.h"
#include "submit/sync.h"

#include <inttypes.h>

#define CALLER "tenon_graph_replay"

/* Checks that every buffer and kernel still exists, and makes the stream a user of each buffer. It
 * costs one look-up for each, however many steps use it. */
static tenon_status use_resources(const struct graph *graph, struct stream *stream)
{
    for (uint32_t i = 0; i < graph->resources.count; ++i) {
        const uint64_t handle = graph->resources.at[i].handle;
        const handle_kind kind = handle_kind_of(handle);
        void *object = handle_find(handle, kind);
        if (UNLIKELY(!object))
            return graph_check_resources(graph, kind, CALLER);
        if (kind == HANDLE_BUFFER)
            TRY(stream_use(stream, object));
    }
    return TENON_OK;
}

static tenon_status replay_native(struct graph *graph, struct stream *stream)
{
    for (; graph->changed.count > 0; --graph->changed.count) {
        const uint32_t index = graph->changed.at[graph->changed.count - 1];
        struct step *step = graph->steps.at[index];
        const tenon_status status = CALL_BACKEND(graph->extension->update(
            graph->native, index, step->command.relaunch.kernel->native, &step->info));
        if (status != TENON_OK)
            return fault_report(stream, status);
        step->changed = false;
    }
    const struct command command = {COMMAND_REPLAY,
                                    .replay = {graph->extension, graph->native, graph->handle,
                                               graph->steps.count, graph->reports, &graph->tally}};
    return submit_command(stream, &command);
}

/* A launch leaves its own receipts among the step's arguments, where the driver's graph needs the
 * counters. So a step of such a graph is launched from a copy. */
__attribute__((noinline)) static tenon_status submit_copy(struct stream *stream,
                                                          const struct step *step)
{
    const struct kernel *kernel = step->command.relaunch.kernel;
    _Alignas(16) uint8_t block[SIGNATURE_MAX_BLOCK_BYTES];
    tenon_memory places[BIND_MAX_PLACES];
    tenon_launch_info info = step->info;
    info.block = memcpy(block, step->block, kernel->layout.block_bytes);
    info.places = memcpy(places, step->places, kernel->place_count * sizeof *places);
    struct command command = step->command;
    command.relaunch.info = &info;
    return submit_command(stream, &command);
}

static tenon_status replay_steps(const struct graph *graph, struct stream *stream)
{
    struct profiler_range section = {0};
    tenon_status status = TENON_OK;
    uint32_t tried = 0;
    for (; tried < graph->steps.count && status == TENON_OK; ++tried) {
        const struct step *step = graph->steps.at[tried];
        if (UNLIKELY(stream->profiler) &&
            (tried == 0 || step->section != graph->steps.at[tried - 1]->section))
            profiler_switch(stream, &section, step->section);
        status = UNLIKELY(graph->native) && !step_is_copy(step)
                     ? submit_copy(stream, step)
                     : submit_command(stream, &step->command);
        if (status == TENON_OK && stream->sync_each_launch)
            status = stream_sync(stream);
    }
    profiler_switch(stream, &section, NULL);
    if (UNLIKELY(status != TENON_OK))
        return TENON_FAIL(status, CALLER " stopped at step %" PRIu32 " of %" PRIu32 ": %s", tried,
                          graph->steps.count, tenon_last_error());
    return TENON_OK;
}

/* A device assert must reach the stream that replays the graph, which may not be the one that did
 * so last. */
static void redirect_asserts(struct graph *graph, const struct stream *stream)
{
    for (uint32_t i = 0; i < graph->asserting_steps.count; ++i) {
        step_report_to(graph->steps.at[graph->asserting_steps.at[i]], stream);
        graph_note_change(graph, graph->asserting_steps.at[i]);
    }
    graph->assert_stream = stream->handle;
}

static tenon_status replay_locked(struct graph *graph, struct stream *stream)
{
    TRY(use_resources(graph, stream));
    if (UNLIKELY(graph->reports & REPORTS_BY_MESSAGES))
        TRY(messages_prepare(stream));
    /* Replays share the graph's temporaries and scratch memory, so they must not overlap. */
    if (graph->latest_stream != stream->handle)
        TRY(graph_wait_for_last_use(graph, stream));
    graph->latest_stream = stream->handle;
    if (graph->assert_stream != stream->handle)
        redirect_asserts(graph, stream);
    return graph->native && !stream->sync_each_launch && graph->plain_steps == 0
               ? replay_native(graph, stream)
               : replay_steps(graph, stream);
}

tenon_status tenon_graph_replay(tenon_stream *stream, tenon_graph *graph)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    TRY(capture_refuse(on, __func__));
    RESOLVE(graph, self, HANDLE_GRAPH, graph);
    if (self->device->physical != on->physical)
        return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT,
                          "%s: the graph was recorded on %s, and the stream is on %s", __func__,
                          physical_id(self->device->physical), physical_id(on->physical));
    pthread_mutex_lock(&self->lock);
    const tenon_status status = replay_locked(self, on);
    pthread_mutex_unlock(&self->lock);
    return status;
}
