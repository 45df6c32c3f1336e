#include "capture/step.h"

/* Appends a zeroed step, with room after it for its accesses and for `more_bytes`. */
static tenon_status append(struct graph *graph, size_t accesses, size_t more_bytes,
                           struct step **step)
{
    TRY(ARRAY_PUSH(graph->steps, NULL));
    *step = calloc(1, sizeof **step + accesses * sizeof(struct step_access) + more_bytes);
    graph->steps.at[graph->steps.count - 1] = *step;
    if (!*step)
        return FAIL_NO_MEMORY();
    const uint32_t sections = graph->sections.count;
    if (sections > 0 && graph->sections.at[sections - 1].end == NO_STEP)
        (*step)->section = graph->sections.at[sections - 1].name;
    return TENON_OK;
}

static tenon_status add_access(struct graph *graph, struct step *step, const struct region *region,
                               bool writes)
{
    struct step_access *added = &step->accesses[step->access_count++];
    added->footprint = region_footprint(region);
    added->writes = writes;
    return graph_add_resource(graph, region->allocation->handle, region_label(region), "",
                              &added->resource);
}

tenon_status step_add_copy(struct graph *graph, const struct command *copy)
{
    struct step *step = NULL;
    TRY(append(graph, 2, 0, &step));
    step->command = *copy;
    TRY(add_access(graph, step, &copy->move.from, false));
    return add_access(graph, step, &copy->move.to, true);
}

static void keep_arguments(struct step *step, const struct bound_launch *launch, void *room)
{
    /* As aligned as the block of a direct launch. */
    step->block = (uint8_t *)room + (-(uintptr_t)room & 15);
    const size_t block_bytes = launch->kernel->layout.block_bytes;
    step->places = (tenon_memory *)(step->block + (block_bytes + 7) / 8 * 8);
    memcpy(step->block, launch->block, block_bytes);
    memcpy(step->places, launch->places, launch->place_count * sizeof *step->places);
    step->info = launch->info;
    step->info.block = step->block;
    step->info.places = step->places;
}

tenon_status step_add_launch(struct graph *graph, const struct bound_launch *launch)
{
    const struct kernel *kernel = launch->kernel;
    const size_t accesses = launch->access_count + (launch->result_count > 0);
    const uint32_t kept = kernel->physical->checker ? launch->access_count : 0;
    const size_t padding_bytes = 16;
    struct step *step = NULL;
    TRY(append(graph, accesses,
               kept * sizeof(struct access) + padding_bytes + kernel->layout.block_bytes +
                   launch->place_count * sizeof(tenon_memory),
               &step));
    struct access *buffers =
        memcpy(step->accesses + accesses, launch->accesses, kept * sizeof *buffers);
    keep_arguments(step, launch, buffers + kept);
    step->command =
        (struct command){COMMAND_RELAUNCH, .relaunch = {kernel, &step->info, launch->reports,
                                                        launch->buffer_results, kept, buffers}};
    step->variant = kernel->plain ? kernel : NULL;
    step->variant_groups = launch->info.groups;
    if (launch->fill)
        step->fill = *launch->fill;
    graph->reports |= launch->reports;
    if (launch->reports)
        TRY(ARRAY_PUSH(graph->asserting_steps, graph->steps.count - 1));

    for (uint32_t i = 0; i < launch->access_count; ++i) {
        const struct access *access = &launch->accesses[i];
        TRY(add_access(graph, step, &access->region, !access->parameter->is_const));
    }
    if (launch->result_count > 0) {
        /* The scratch set counts as one byte that the step writes, in a space of the graph's own.
         * That orders the steps which share a set. */
        const uint32_t set = graph->reductions++ % GRAPH_SCRATCH_SETS;
        step->scratch_set = set;
        step->accesses[step->access_count++] =
            (struct step_access){{graph, set, set + 1}, MAP_ABSENT, true};
    }
    return graph_add_resource(graph, kernel->handle, kernel->signature->name,
                              kernel->module->info.name, &step->kernel_resource);
}

void step_use_scratch(struct step *step, tenon_memory scratch)
{
    const struct kernel *kernel = step->command.relaunch.kernel;
    for (uint32_t column = 0; column < kernel->layout.result_count; ++column) {
        const struct result_slot *slot = &kernel->results[column];
        result_move_place(slot, RESULT_SCRATCH, step->block, step->places, scratch);
        /* A receipt that is needed gets its place later. But a backend may look at the pointer even
         * if there is no ticket, and the recording stream's mailbox may be gone by then. */
        result_move_place(slot, RESULT_RECEIPT, step->block, step->places, scratch);
        scratch.offset_bytes += TN_MAX_RESULT_SIZE;
    }
}

void step_report_to(struct step *step, const struct stream *stream)
{
    const struct kernel *kernel = step->command.relaunch.kernel;
    const struct results *results = &stream->results;
    if (kernel->signature->has_messages) {
        void *const base = stream->messages.base;
        memcpy(step->block + kernel->layout.parameters[kernel->argument_count].offset_bytes,
               (const void *)&base, sizeof base);
        step->places[kernel->place_count - 1] = (tenon_memory){base, 0};
    }
    for (uint32_t column = 0; column < kernel->layout.result_count; ++column) {
        /* A graph has no host results, so one that does not go to a buffer is a device assert. */
        if (step->command.relaunch.buffer_results >> column & 1)
            continue;
        const struct result_slot *slot = &kernel->results[column];
        result_move_place(slot, RESULT_VALUE, step->block, step->places,
                          results_value(results, RESULTS_ASSERT_COLUMN));
        result_move_place(slot, RESULT_RECEIPT, step->block, step->places,
                          results_receipt(results, RESULTS_ASSERT_COLUMN));
    }
}

tenon_status step_use_tally(struct step *step, struct tally *tally, tenon_memory counters)
{
    const struct kernel *kernel = step->command.relaunch.kernel;
    for (uint32_t column = 0; column < kernel->layout.result_count; ++column) {
        if (!(step->command.relaunch.buffer_results >> column & 1))
            continue;
        const struct result_slot *slot = &kernel->results[column];
        uint32_t index = 0;
        while (index < tally->counters.count &&
               (tally->counters.at[index].kernel != kernel->handle ||
                tally->counters.at[index].parameter != slot->parameter))
            ++index;
        if (index == GRAPH_MAX_COUNTERS)
            return TENON_FAIL(TENON_ERROR_UNSUPPORTED, "its kernels have over %d distinct results",
                              GRAPH_MAX_COUNTERS);
        const tenon_memory counter = {counters.base,
                                      counters.offset_bytes + index * sizeof(uint64_t)};
        if (index == tally->counters.count)
            TRY(ARRAY_PUSH(tally->counters,
                           (struct receipt){kernel->handle, slot->parameter, 0, counter}));
        ++tally->counters.at[index].least;
        result_set_receipt(slot, step->block, step->places, counter, TN_COUNTED_TICKET_);
    }
    return TENON_OK;
}
