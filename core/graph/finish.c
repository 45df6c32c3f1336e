#include "graph/finish.h"

#include "base/fp_modes.h"
#include "capture/step.h"
#include "graph/edges.h"

static const tenon_graph_extension *find_extension(const tenon_backend *backend)
{
    const tenon_table *table =
        backend->extension ? backend->extension(TENON_GRAPH_EXTENSION, TENON_GRAPH_MAJOR) : NULL;
    if (!table || table->major != TENON_GRAPH_MAJOR ||
        !TENON_HAS(tenon_graph_extension, table, destroy))
        return NULL;
    const tenon_graph_extension *found = (const tenon_graph_extension *)table;
    const bool whole = found->create && found->add && found->finish && found->update &&
                       found->replay && found->destroy;
    return whole ? found : NULL;
}

static bool reduces(const struct step *step)
{
    return !step_is_copy(step) && step->command.relaunch.kernel->layout.result_count > 0;
}

/* Sets the offset of each scratch set, and gives the total bytes. Without driver graphs the steps
 * run one after another, so all the sets share the same memory. */
static uint64_t lay_out_scratch(const struct graph *graph, uint64_t offsets[GRAPH_SCRATCH_SETS])
{
    if (!graph->extension)
        return RESULTS_SCRATCH_BYTES;
    uint64_t rows[GRAPH_SCRATCH_SETS] = {0};
    for (uint32_t i = 0; i < graph->steps.count; ++i) {
        const struct step *step = graph->steps.at[i];
        if (reduces(step) && rows[step->scratch_set] < 1 + step->info.groups)
            rows[step->scratch_set] = 1 + step->info.groups;
    }
    uint64_t bytes = 0;
    for (size_t set = 0; set < GRAPH_SCRATCH_SETS; ++set) {
        offsets[set] = bytes;
        bytes += rows[set] * (uint64_t)TN_SCRATCH_ROW;
    }
    return bytes;
}

/* A graph of the driver's also gets room for its `counters` there. */
static tenon_status allocate_scratch(struct graph *graph, struct stream *stream,
                                     tenon_memory *counters)
{
    static const char label[] = "a graph's scratch memory";
    uint64_t offsets[GRAPH_SCRATCH_SETS] = {0};
    const uint64_t scratch_bytes = lay_out_scratch(graph, offsets);
    const uint64_t bytes =
        scratch_bytes + (graph->extension ? GRAPH_MAX_COUNTERS * sizeof(uint64_t) : 0);
    tenon_buffer buffer;
    uint32_t resource = 0;
    TRY(tenon_alloc_filled(handle_pointer(stream->handle), label, TENON_U64, (int64_t)bytes / 8,
                           tenon_arg_unsigned(TENON_U64, 0), &buffer));
    const tenon_status status = graph_add_resource(graph, buffer.allocation, label, "", &resource);
    if (status != TENON_OK) {
        (void)tenon_free(handle_pointer(stream->handle), buffer);
        return status;
    }
    graph->resources.at[resource].held = true;
    graph->info.held_bytes += bytes;
    graph->latest_stream = stream->handle;

    const struct allocation *scratch = handle_find(buffer.allocation, HANDLE_BUFFER);
    *counters = (tenon_memory){scratch->base, scratch_bytes};
    for (uint32_t i = 0; i < graph->steps.count; ++i) {
        struct step *step = graph->steps.at[i];
        if (reduces(step))
            step_use_scratch(step, (tenon_memory){scratch->base, offsets[step->scratch_set]});
    }
    return TENON_OK;
}

static tenon_graph_step describe(const struct graph *graph, const struct step *step)
{
    tenon_graph_step described = {.size_bytes = sizeof described, .after_count = step->edge_count};
    if (step->edge_count > 0)
        described.after = graph->edges.at + step->first_edge;
    if (step_is_copy(step)) {
        described.to = region_memory(&step->command.move.to);
        described.from = region_memory(&step->command.move.from);
        described.bytes = step->command.move.to.bytes;
    } else {
        described.kernel = step->command.relaunch.kernel->native;
        described.launch = &step->info;
    }
    return described;
}

static tenon_status build_native(struct graph *graph, tenon_memory counters)
{
    const uint32_t count = graph->steps.count;
    for (uint32_t i = 0; i < count; ++i) {
        if (reduces(graph->steps.at[i]))
            TRY(step_use_tally(graph->steps.at[i], &graph->tally, counters));
    }
    tenon_backend_graph *native = NULL;
    graph->changed.at = calloc(count, sizeof *graph->changed.at);
    if (!graph->changed.at)
        return FAIL_NO_MEMORY();
    TRY(CALL_BACKEND(graph->extension->create(graph->device->physical->native, count, &native)));
    graph->native = native;
    for (uint32_t i = 0; i < count; ++i) {
        const tenon_graph_step step = describe(graph, graph->steps.at[i]);
        TRY(CALL_BACKEND(graph->extension->add(native, &step)));
    }
    return CALL_BACKEND(graph->extension->finish(native));
}

/* A graph that the driver does not support is no failure: the core replays it step by step. */
static tenon_status try_native(struct graph *graph, struct stream *stream, tenon_memory counters)
{
    const tenon_status status = build_native(graph, counters);
    if (status != TENON_ERROR_UNSUPPORTED)
        return status == TENON_OK ? TENON_OK : fault_report(stream, status);
    tenon_log("replaying a graph step by step on %s: %s", physical_id(stream->physical),
              tenon_last_error());
    if (graph->native)
        CALL_BACKEND(graph->extension->destroy(graph->native));
    graph->native = NULL;
    return TENON_OK;
}

static int compare_sections(const void *left, const void *right)
{
    return strcmp(((const struct section *)left)->name, ((const struct section *)right)->name);
}

tenon_status graph_finish(struct graph *graph, struct stream *stream)
{
    graph->extension = find_extension(stream->backend);
    TRY(edges_derive(graph));
    tenon_memory counters = {0};
    if (graph->reductions > 0)
        TRY(allocate_scratch(graph, stream, &counters));
    if (graph->extension && graph->steps.count > 0 && !stream->sync_each_launch)
        TRY(try_native(graph, stream, counters));
    if (graph->sections.count > 1)
        qsort(graph->sections.at, graph->sections.count, sizeof(struct section), compare_sections);
    free(graph->resource_of_handle.entries);
    graph->resource_of_handle = (struct map){0};
    graph->info.steps = graph->steps.count;
    graph->info.edges = graph->edges.count;
    graph->info.is_native = graph->native != NULL;
    return handle_create(HANDLE_GRAPH, graph, &graph->handle);
}
