#include "steps.h"

#include "batch.h"

#include <string.h>

/* The buffers that steps pass to each other. The temporaries come first. */
enum {
    EIGENVALUES,
    FLUXES,
    PRODUCTS,
    SOURCES,
    CELL_SPEEDS,
    INPUTS,
    OUTPUTS,
    SPEEDS,
    FIELD_COUNT
};
_Static_assert((int)INPUTS == (int)TEMPORARY_COUNT, "the temporaries come first");

enum {
    COMMON_ARGUMENTS = 4,
    /* The update uses many registers, so small groups give it the best occupancy. */
    UPDATE_ITEMS = 128
};

static const char *const labels[TEMPORARY_COUNT] = {
    [EIGENVALUES] = "fv eigenvalues", [FLUXES] = "fv fluxes",           [PRODUCTS] = "fv products",
    [SOURCES] = "fv sources",         [CELL_SPEEDS] = "fv cell speeds",
};

/* The kernels of fv/batched.h in the order of launch: what each ranges over, and its buffers. */
static const struct step {
    int kernel;
    enum {
        OVER_INTERIOR,
        OVER_STRIPS,
        OVER_PATCHES
    } range;
    int field_count;
    int fields[FIELD_COUNT];
} steps[] = {
    {KERNEL_COPY, OVER_INTERIOR, 2, {INPUTS, OUTPUTS}},
    {KERNEL_EIGENVALUES, OVER_STRIPS, 2, {INPUTS, EIGENVALUES}},
    {KERNEL_FLUXES, OVER_STRIPS, 2, {INPUTS, FLUXES}},
    {KERNEL_PRODUCTS, OVER_STRIPS, 2, {INPUTS, PRODUCTS}},
    {KERNEL_SOURCES, OVER_INTERIOR, 2, {INPUTS, SOURCES}},
    {KERNEL_UPDATE,
     OVER_INTERIOR,
     7,
     {INPUTS, EIGENVALUES, FLUXES, PRODUCTS, SOURCES, OUTPUTS, CELL_SPEEDS}},
    {KERNEL_REDUCE, OVER_PATCHES, 2, {CELL_SPEEDS, SPEEDS}},
};

static int64_t values_per_patch(const specialisation *self, int temporary)
{
    const tenon_fv_info *info = &self->info;
    const int64_t strips = self->strip_cells * info->dimensions;
    const int64_t values[TEMPORARY_COUNT] = {
        [EIGENVALUES] = strips,
        [FLUXES] = info->terms & TENON_FV_FLUX ? strips * info->unknowns : 0,
        [PRODUCTS] = info->terms & TENON_FV_PRODUCT ? strips * info->unknowns : 0,
        [SOURCES] = info->terms & TENON_FV_SOURCE ? self->interior_cells * info->unknowns : 0,
        [CELL_SPEEDS] = info->terms & TENON_FV_SPEEDS ? self->interior_cells : 0,
    };
    return values[temporary];
}

tenon_status temporaries_allocate(tenon_stream *stream, const specialisation *self, int64_t count,
                                  temporaries *made)
{
    tenon_status status = TENON_OK;
    memset(made, 0, sizeof *made);
    for (int t = 0; t < TEMPORARY_COUNT && !status; ++t)
        status = tenon_alloc(stream, labels[t], self->info.real_type,
                             count * values_per_patch(self, t), &made->buffers[t]);
    if (status) {
        temporaries_free(stream, made);
        memset(made, 0, sizeof *made);
    }
    return status;
}

tenon_status temporaries_free(tenon_stream *stream, const temporaries *scratch)
{
    tenon_failure first = {0};
    for (int t = 0; t < TEMPORARY_COUNT; ++t)
        tenon_failure_keep(&first, tenon_free(stream, scratch->buffers[t]));
    return tenon_failure_end(&first);
}

static tenon_kernel *kernel_of(const specialisation *self, const struct step *step,
                               tenon_fv_method method)
{
    const int pair =
        (method.layout == TENON_FV_AOS) + 2 * (method.temporary_layout == TENON_FV_AOS);
    return self->kernels[step->kernel + (step->kernel == KERNEL_UPDATE ? pair : 0)];
}

static tenon_range range_of(const specialisation *self, const struct step *step, int64_t count)
{
    if (step->kernel == KERNEL_UPDATE)
        return tenon_groups((count * self->interior_cells + UPDATE_ITEMS - 1) / UPDATE_ITEMS,
                            UPDATE_ITEMS);
    if (step->range == OVER_PATCHES)
        return tenon_groups(count, self->reduce_items);
    return tenon_items(count *
                       (step->range == OVER_STRIPS ? self->strip_cells : self->interior_cells));
}

tenon_status steps_over_all(tenon_stream *stream, const specialisation *self,
                            tenon_fv_method method, const tenon_fv_batch *batch,
                            const temporaries *scratch)
{
    const int64_t count = batch->patches.count;
    tenon_buffer fields[FIELD_COUNT] = {
        [INPUTS] = batch->inputs, [OUTPUTS] = batch->outputs, [SPEEDS] = batch->speeds};
    memcpy(fields, scratch->buffers, sizeof scratch->buffers);
    tenon_arg args[COMMON_ARGUMENTS + FIELD_COUNT] = {TENON_ARG(count), TENON_ARG(method.layout),
                                                      TENON_ARG(method.temporary_layout),
                                                      TENON_ARG(batch->patches)};
    for (const struct step *step = steps; step < steps + sizeof steps / sizeof *steps; ++step) {
        tenon_kernel *kernel = kernel_of(self, step, method);
        if (!kernel)
            continue;
        for (int f = 0; f < step->field_count; ++f)
            args[COMMON_ARGUMENTS + f] = TENON_ARG(fields[step->fields[f]]);
        TRY(tenon_launch(stream, kernel, range_of(self, step, count), args,
                         (size_t)COMMON_ARGUMENTS + (size_t)step->field_count));
    }
    return TENON_OK;
}

tenon_status steps_for_each(tenon_stream *stream, const specialisation *self,
                            tenon_fv_method method, const tenon_fv_batch *batch,
                            const temporaries *scratch)
{
    for (int64_t patch = 0; patch < batch->patches.count; ++patch) {
        tenon_fv_batch one;
        temporaries own;
        TRY(batch_slice(self, batch, patch, 1, &one));
        for (int t = 0; t < TEMPORARY_COUNT; ++t) {
            const int64_t values = values_per_patch(self, t);
            TRY(tenon_buffer_slice(scratch->buffers[t], patch * values, values, &own.buffers[t]));
        }
        TRY(steps_over_all(stream, self, method, &one, &own));
    }
    return TENON_OK;
}

tenon_status steps_enqueue(tenon_stream *stream, const specialisation *self, tenon_fv_method method,
                           const tenon_fv_batch *batch, steps_launcher *launch)
{
    temporaries scratch;
    TRY(temporaries_allocate(stream, self, batch->patches.count, &scratch));
    tenon_failure first = tenon_failure_begin(launch(stream, self, method, batch, &scratch));
    tenon_failure_keep(&first, temporaries_free(stream, &scratch));
    return tenon_failure_end(&first);
}
