#include "plan_lifecycle.h"

#include "agree.h"
#include "handle.h"
#include "handshake.h"
#include "pack_buffer.h"
#include "packing.h"
#include "requests.h"

#include <stdio.h>
#include <stdlib.h>

static tenon_status release(plan *self, tenon_status cause)
{
    comm_context *comm = self->comm;
    tenon_failure first = tenon_failure_begin(cause);
    handle_destroy(self->handle);
    if (!library_is_finalized()) {
        if (self->state != PLAN_IDLE)
            tenon_failure_keep(&first, requests_wait(self, NULL));
        requests_release(self);
    }
    tenon_failure_keep(&first, pack_buffer_release(self));
    if (self->tag >= 0 && !self->has_mpi_failure)
        tags_give_back(&comm->tags, self->tag);
    if (self->newer)
        self->newer->older = self->older;
    else
        comm->plans = self->older;
    if (self->older)
        self->older->newer = self->newer;
    requests_free(self);
    free(self->routes);
    free(self->fields);
    free(self);
    return tenon_failure_end(&first);
}

tenon_status plan_destroy(plan *self)
{
    return release(self, TENON_OK);
}

static tenon_status take_data(plan *self, tenon_halo_data data)
{
    const size_t element_bytes = tenon_type_size(data.type);
    if (element_bytes == 0)
        return REFUSE("the data's type, %" PRIu32 ", is no element type", data.type);
    data.fields += data.fields == 0;
    data.components += data.components == 0;
    self->data = data;
    if (data.fields > INT32_MAX ||
        __builtin_mul_overflow(element_bytes, (uint64_t)data.components * data.fields,
                               &self->entry_bytes))
        return REFUSE("%" PRIu32 " fields of %" PRIu32 " components are too many", data.fields,
                      data.components);
    self->fields = calloc(data.fields, sizeof *self->fields);
    if (!self->fields)
        return NO_MEMORY("a plan's fields");
    return packing_prepare(self);
}

static tenon_status describe(plan *self, const plan_maker *maker, void *description,
                             tenon_halo_data data)
{
    int64_t cells = 0, bytes = 0;
    TRY(tenon_graph_refuse(plan_own_stream(self), "making a halo plan"));
    TRY(take_data(self, data));
    TRY(maker->find_routes(self, description, &cells));
    if (__builtin_mul_overflow(cells, self->entry_bytes, &bytes))
        return REFUSE("%" PRId64 " cells of %" PRId64 " bytes overflow", cells, self->entry_bytes);
    self->info.field_count = cells * self->data.components;
    self->info.host_bytes = sizeof *self + self->route_count * sizeof *self->routes +
                            sizeof *self->fields * self->data.fields;
    return TENON_OK;
}

static tenon_status allocate_resources(plan *self, const plan_maker *maker, void *description)
{
    TRY(pack_buffer_prepare(self));
    TRY(maker->make_tables(self, description));
    /* The pack buffer and the tables were allocated and filled in this stream's order. MPI and
     * exchanges on other streams do not wait for it, so wait here. */
    TRY(tenon_sync(plan_own_stream(self)));
    TRY(requests_prepare(self, SENT));
    if (!self->is_grid)
        TRY(requests_prepare(self, RECEIVED));
    return handle_create(HANDLE_PLAN, self, &self->handle);
}

static tenon_status agree_and_allocate(plan *self, const plan_maker *maker, void *description)
{
    comm_context *comm = self->comm;
    const tenon_halo_data *data = &self->data;
    char text[512];
    (void)snprintf(text, sizeof text, "%s, for %" PRIu32 " fields of %" PRIu32 " %s (%zu bytes)",
                   maker->shape, data->fields, data->components, tenon_type_name(data->type),
                   tenon_type_size(data->type));
    TRY(agree_on_text(comm, text, TENON_ERROR_INVALID_ARGUMENT, "the plan",
                      "every rank must describe the same plan"));
    TRY(tags_take(&comm->tags, comm->communicator, &self->tag));
    tenon_status status = handshake_run(self);
    if (status == TENON_OK)
        status = allocate_resources(self, maker, description);
    return agree(comm->communicator, status);
}

tenon_status plan_create(tenon_mpi *mpi, const plan_maker *maker, void *description,
                         tenon_halo_data data, tenon_halo **halo)
{
    comm_context *comm = NULL;
    if (halo)
        *halo = NULL;
    TRY(comm_context_find(mpi, &comm));
    HOLD_CUDA_CONTEXT(comm);
    plan *self = halo ? malloc(sizeof *self) : NULL;
    if (!self)
        return agree(comm->communicator, halo ? NO_MEMORY("a plan") : REFUSE("\"halo\" is null"));
    *self = (plan){.comm = comm, .older = comm->plans, .is_grid = maker->is_grid, .tag = -1};
    if (self->older)
        self->older->newer = self;
    comm->plans = self;

    tenon_status status = agree(comm->communicator, describe(self, maker, description, data));
    if (status == TENON_OK)
        status = agree_and_allocate(self, maker, description);
    if (status != TENON_OK)
        return release(self, status);
    const tenon_halo_info *info = &self->info;
    tenon_log("rank %d has a halo plan with %" PRIu64 " neighbours: %" PRIu64 " bytes go direct, "
              "%" PRIu64 " are staged and %" PRIu64 " stay on the device",
              comm->info.rank, info->neighbours, info->direct_bytes, info->staged_bytes,
              info->own_bytes);
    *halo = self->handle;
    return TENON_OK;
}

tenon_status tenon_halo_destroy(tenon_halo *halo)
{
    if (!halo)
        return TENON_OK;
    plan *self = handle_find(halo, HANDLE_PLAN);
    if (!self)
        return status_in(__func__, handle_refusal(halo));
    TRY(status_in(__func__, library_check_destroyer(self->comm->thread_level)));
    return status_in(__func__, plan_destroy(self));
}
