#include "solver.h"

#include "ghosts.h"

static tenon_status load_kernels(solver *self, int axes)
{
    tenon_module *module;
    TRY(tenon_fv_create(self->device, NULL, axes == 2 ? "euler_2d" : "euler_3d", &self->fv));
    TRY(tenon_module_load(self->device, "euler", &module));
    TRY(tenon_kernel_get(module, "fill_patches", &self->fill_patches));
    TRY(tenon_kernel_get(module, "set_time", &self->set_time));
    return tenon_kernel_get(module, "largest", &self->largest);
}

static tenon_status allocate_buffers(solver *self)
{
    const tenon_fv_info *info = tenon_fv_describe(self->fv);
    const int64_t count = self->patch_count;
    tenon_stream *stream = self->stream;
    tenon_fv_batch *batch = &self->batch;
    TRY(tenon_alloc(stream, "interiors", TENON_F64, count * info->output_values, &batch->outputs));
    TRY(tenon_alloc_filled(stream, "padded patches", TENON_F64, count * info->input_values,
                           TENON_ARG(1), &batch->inputs));
    TRY(tenon_alloc(stream, "patches", info->patch_type, count, &batch->patches));
    TRY(tenon_alloc(stream, "speeds", TENON_F64, count, &batch->speeds));
    return tenon_alloc(stream, "links", TENON_I64, count * grid_patch_cells(&self->mesh, 1),
                       &self->links);
}

/* Each of these makes one patch's part of a buffer. */
typedef void patch_maker(const options *chosen, const grid *mesh, int64_t patch, void *part);

static void make_description(const options *chosen, const grid *mesh, int64_t patch, void *part)
{
    (void)chosen;
    const place first = grid_place_in_patch(mesh, patch, 0, 0);
    tenon_fv_patch *description = part;
    for (int axis = 0; axis < mesh->axes; ++axis) {
        description->size[axis] = mesh->edge * mesh->width;
        description->centre[axis] = ((double)first.at[axis] + mesh->edge / 2.0) * mesh->width;
    }
}

static void make_interior(const options *chosen, const grid *mesh, int64_t patch, void *part)
{
    problem_fill_patch(&chosen->task, mesh, patch, part);
}

static void make_links(const options *chosen, const grid *mesh, int64_t patch, void *part)
{
    (void)chosen;
    ghosts_link_patch(mesh, patch, part);
}

static tenon_status upload(const solver *self, const options *chosen, tenon_buffer buffer,
                           patch_maker *make)
{
    const size_t bytes = (size_t)buffer.count * tenon_type_size(buffer.type);
    char *patches;
    ALLOCATE(patches, bytes);
    for (int64_t patch = 0; patch < self->patch_count; ++patch)
        make(chosen, &self->mesh, patch, patches + bytes / (size_t)self->patch_count * patch);
    const tenon_status status = tenon_upload(self->stream, buffer, patches, bytes);
    free(patches);
    return status;
}

tenon_status solver_open(const options *chosen, solver *self)
{
    *self = (solver){.method = {.layout = TENON_FV_SOA, .realisation = chosen->realisation}};
    TRY(tenon_device_open(chosen->device, &self->device));
    self->stream = tenon_device_stream(self->device);
    TRY(load_kernels(self, chosen->axes));
    self->mesh = grid_make(chosen->axes, tenon_fv_describe(self->fv)->cells, chosen->cells,
                           chosen->ends, chosen->task.is_tube);
    self->patch_count = grid_patch_count(&self->mesh);
    TRY(allocate_buffers(self));
    TRY(upload(self, chosen, self->batch.patches, make_description));
    TRY(upload(self, chosen, self->batch.outputs, make_interior));
    return upload(self, chosen, self->links, make_links);
}

tenon_status solver_close(solver *self)
{
    const tenon_status destroyed = tenon_fv_destroy(self->fv);
    const tenon_status closed = tenon_device_close(self->device);
    return closed ? closed : destroyed;
}

tenon_status solver_step(solver *self, double time, double time_step, double *speed)
{
    const int64_t count = self->patch_count;
    const int padded_cells = grid_patch_cells(&self->mesh, 1);
    const tenon_fv_batch *batch = &self->batch;
    TRY(TENON_LAUNCH(self->stream, self->set_time, tenon_items(count), count, time, time_step,
                     batch->patches));
    TRY(TENON_LAUNCH(self->stream, self->fill_patches, tenon_items(count * padded_cells), count,
                     padded_cells, grid_patch_cells(&self->mesh, 0), self->mesh.axes, self->links,
                     batch->outputs, batch->inputs));
    TRY(tenon_fv_step(self->stream, self->fv, self->method, batch));
    return TENON_LAUNCH(self->stream, self->largest, tenon_items(count), count, batch->speeds,
                        speed);
}

tenon_status solver_read(const solver *self, double time, field *state)
{
    const tenon_buffer interiors = self->batch.outputs;
    *state = (field){.mesh = &self->mesh, .time = time};
    ALLOCATE(state->values, interiors.count);
    return tenon_download(self->stream, state->values, interiors,
                          (size_t)interiors.count * sizeof(double));
}
