#include "capture/step.h"

/* Appends a zeroed step, with room after it for its accesses and for `more_bytes`. */
static tenon_status append(struct graph *graph, size_t accesses, size_t more_bytes,
                           struct step **step)
{
    TRY(ARRAY_PUSH(graph->steps, NULL));
    *step = calloc(1, sizeof **step + accesses * sizeof(struct step_access) + more_bytes);
    graph->steps.at[graph->steps.count - 1] = *step;
    return *step ? TENON_OK : FAIL_NO_MEMORY();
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
    const size_t padding_bytes = 16;
    struct step *step = NULL;
    TRY(append(graph, accesses,
               padding_bytes + kernel->layout.block_bytes +
                   launch->place_count * sizeof(tenon_memory),
               &step));
    keep_arguments(step, launch, step->accesses + accesses);
    step->command =
        (struct command){COMMAND_RELAUNCH, .relaunch = {kernel, &step->info, launch->may_raise}};
    if (launch->fill)
        step->fill = *launch->fill;
    if (launch->may_raise)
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

/* Changes a device pointer in both its forms, as bind_place stored it. */
static void move_place(struct step *step, size_t index, size_t offset_bytes, tenon_memory place)
{
    const uintptr_t address = (uintptr_t)place.base + place.offset_bytes;
    memcpy(step->block + offset_bytes, &address, sizeof address);
    step->places[index] = place;
}

void step_use_scratch(struct step *step, tenon_memory scratch)
{
    const tenon_kernel_signature *layout = &step->command.relaunch.kernel->layout;
    size_t place = 0;
    for (uint32_t i = 0; i < layout->parameter_count; ++i) {
        const tenon_parameter *each = &layout->parameters[i];
        place += each->kind != TENON_PARAMETER_VALUE;
        if (each->kind != TENON_PARAMETER_RESULT)
            continue;
        move_place(step, place++, each->offset_bytes + RESULT_SCRATCH_OFFSET, scratch);
        /* The kernel writes no receipt, since it has no ticket. But a backend may still look at the
         * pointer, and the recording stream's mailbox may be gone by then. */
        move_place(step, place++, each->offset_bytes + RESULT_RECEIPT_OFFSET, scratch);
        scratch.offset_bytes += TN_MAX_RESULT_SIZE;
    }
}

void step_use_assert_mailbox(struct step *step, const struct results *results)
{
    const tenon_kernel_signature *layout = &step->command.relaunch.kernel->layout;
    size_t place = 0;
    for (uint32_t i = 0; i < layout->parameter_count; ++i) {
        const uint32_t kind = layout->parameters[i].kind;
        const size_t offset = layout->parameters[i].offset_bytes;
        /* A graph has no host results, so a result with a ticket is a device assert. */
        uint64_t ticket = 0;
        if (kind == TENON_PARAMETER_RESULT)
            memcpy(&ticket, step->block + offset + RESULT_TICKET_OFFSET, sizeof ticket);
        if (ticket) {
            move_place(step, place, offset, results_value(results, RESULTS_ASSERT_COLUMN));
            move_place(step, place + 2, offset + RESULT_RECEIPT_OFFSET,
                       results_receipt(results, RESULTS_ASSERT_COLUMN));
        }
        place += kind == TENON_PARAMETER_RESULT ? 3 : kind == TENON_PARAMETER_POINTER;
    }
}
