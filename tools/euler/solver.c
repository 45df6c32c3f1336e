#include "solver.h"

#include "border.h"

static tenon_status find_kernels(solver *self, tenon_module *module, int axes)
{
    TRY(tenon_fv_create(self->device, NULL, axes == 2 ? "euler_2d" : "euler_3d", &self->fv));
    TRY(tenon_kernel_get(module, "fill_patches", &self->fill_patches));
    TRY(tenon_kernel_get(module, "set_time", &self->set_time));
    return tenon_kernel_get(module, "largest", &self->largest);
}

static tenon_status allocate_batch(solver *self)
{
    const tenon_fv_info *info = tenon_fv_describe(self->fv);
    const int64_t count = self->mine.count;
    tenon_stream *stream = self->stream;
    tenon_fv_batch *batch = &self->batch;
    TRY(tenon_alloc_filled(stream, "padded patches", TENON_F64, count * info->input_values,
                           TENON_ARG(1), &batch->inputs));
    TRY(tenon_alloc(stream, "patches", info->patch_type, count, &batch->patches));
    return tenon_alloc(stream, "speeds", TENON_F64, count, &batch->speeds);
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

static tenon_status upload(const solver *self, const options *chosen, tenon_buffer buffer,
                           patch_maker *make)
{
    const size_t bytes = (size_t)buffer.count * tenon_type_size(buffer.type);
    char *patches;
    ALLOCATE(patches, bytes);
    for (int64_t patch = 0; patch < self->mine.count; ++patch)
        make(chosen, &self->mesh, self->mine.first + patch,
             patches + bytes / (size_t)self->mine.count * patch);
    const tenon_status status = tenon_upload(self->stream, buffer, patches, bytes);
    free(patches);
    return status;
}

static int64_t patch_values(const solver *self)
{
    return tenon_fv_describe(self->fv)->output_values;
}

static tenon_status upload_links(const solver *self, const int64_t *links, int64_t patches,
                                 tenon_buffer *buffer)
{
    const int64_t count = patches * grid_patch_cells(&self->mesh, 1);
    TRY(tenon_alloc(self->stream, "links", TENON_I64, count, buffer));
    return tenon_upload(self->stream, *buffer, links, (size_t)count * sizeof *links);
}

static tenon_status set_up(solver *self, const options *chosen, tenon_module *module, border *edge)
{
    TRY(find_kernels(self, module, chosen->axes));
    self->mesh = grid_make(chosen->axes, tenon_fv_describe(self->fv)->cells, chosen->cells,
                           chosen->ends, chosen->task.is_tube);
    self->mine = ranks_share(grid_patch_count(&self->mesh));
    const int64_t count = self->mine.count;
    TRY(allocate_batch(self));
    TRY(border_find(&self->mesh, self->mine, edge));
    self->inner = edge->inner;
    TRY(tenon_alloc(self->stream, "interiors", TENON_F64, edge->state_values, &self->state));
    TRY(tenon_buffer_slice(self->state, 0, count * patch_values(self), &self->batch.outputs));
    TRY(upload(self, chosen, self->batch.patches, make_description));
    TRY(upload(self, chosen, self->batch.outputs, make_interior));
    TRY(upload_links(self, edge->links, count, &self->links));
    return upload_links(self, edge->late_links, count - self->inner.count, &self->late_links);
}

tenon_status solver_open(const options *chosen, solver *self)
{
    *self = (solver){.method = {.layout = TENON_FV_SOA, .realisation = chosen->realisation}};
    tenon_module *module;
    TRY(ranks_open(chosen->device, &self->device));
    self->stream = tenon_device_stream(self->device);
    TRY(ranks_load(self->device, "fv", &module));
    TRY(ranks_load(self->device, "euler", &module));
    border edge = {0};
    tenon_status status = ranks_agree(set_up(self, chosen, module, &edge));
    if (!status)
        status = ranks_connect(grid_patch_count(&self->mesh), patch_values(self), edge.state_values,
                               edge.imports, edge.import_count);
    border_release(&edge);
    return status;
}

tenon_status solver_close(solver *self)
{
    const tenon_status destroyed = tenon_fv_destroy(self->fv);
    const tenon_status closed = ranks_close(self->device);
    return closed ? closed : destroyed;
}

/* The part of a buffer that belongs to some of the rank's patches. */
static tenon_status slice(const solver *self, tenon_buffer all, share patches, tenon_buffer *part)
{
    const int64_t each = all.count / self->mine.count;
    return tenon_buffer_slice(all, patches.first * each, patches.count * each, part);
}

/* The links of `patches` follow those of `skipped` others. */
static tenon_status fill(const solver *self, share patches, tenon_buffer links, int64_t skipped)
{
    if (patches.count == 0)
        return TENON_OK;
    const int padded_cells = grid_patch_cells(&self->mesh, 1);
    tenon_buffer inputs;
    TRY(slice(self, self->batch.inputs, patches, &inputs));
    TRY(tenon_buffer_slice(links, skipped * padded_cells, patches.count * padded_cells, &links));
    return TENON_LAUNCH(self->stream, self->fill_patches, tenon_items(links.count), patches.count,
                        padded_cells, grid_patch_cells(&self->mesh, 0), self->mesh.axes, links,
                        self->state, inputs);
}

static tenon_status advance(const solver *self, share patches)
{
    if (patches.count == 0)
        return TENON_OK;
    tenon_fv_batch part;
    TRY(slice(self, self->batch.patches, patches, &part.patches));
    TRY(slice(self, self->batch.inputs, patches, &part.inputs));
    TRY(slice(self, self->batch.outputs, patches, &part.outputs));
    TRY(slice(self, self->batch.speeds, patches, &part.speeds));
    return tenon_fv_step(self->stream, self->fv, self->method, &part);
}

/* The inner patches advance while other ranks' cells travel. Every patch takes this rank's own
 * cells first, since advancing overwrites them. */
static tenon_status step_here(solver *self, double time, double time_step, double *speed)
{
    const int64_t count = self->mine.count, inner_end = self->inner.first + self->inner.count;
    const share before = {0, self->inner.first}, after = {inner_end, count - inner_end};
    TRY(ranks_begin(self->stream, self->state));
    TRY(TENON_LAUNCH(self->stream, self->set_time, tenon_items(count), count, time, time_step,
                     self->batch.patches));
    TRY(fill(self, (share){0, count}, self->links, 0));
    TRY(advance(self, self->inner));
    TRY(ranks_end());
    TRY(fill(self, before, self->late_links, 0));
    TRY(advance(self, before));
    TRY(fill(self, after, self->late_links, before.count));
    TRY(advance(self, after));
    return TENON_LAUNCH(self->stream, self->largest, tenon_items(count), count, self->batch.speeds,
                        speed);
}

tenon_status solver_step(solver *self, double time, double time_step, double *speed)
{
    *speed = 0;
    return ranks_largest(step_here(self, time, time_step, speed), speed);
}

static tenon_status download(const solver *self, field *state)
{
    const tenon_buffer interiors = self->batch.outputs;
    const int64_t patches = ranks_is_first() ? grid_patch_count(&self->mesh) : self->mine.count;
    ALLOCATE(state->values, patches * patch_values(self));
    return tenon_download(self->stream, state->values, interiors,
                          (size_t)interiors.count * sizeof(double));
}

tenon_status solver_read(const solver *self, double time, field *state)
{
    *state = (field){.mesh = &self->mesh, .time = time};
    TRY(ranks_agree(download(self, state)));
    ranks_gather(grid_patch_count(&self->mesh), patch_values(self), state->values);
    return TENON_OK;
}
