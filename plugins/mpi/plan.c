/* Making and destroying plans. */
#include "plan.h"

#include "agree.h"
#include "handle.h"
#include "notes.h"
#include "packing.h"
#include "traffic.h"
#include "wire.h"

#include <stdio.h>
#include <stdlib.h>

tenon_status plan_upload(plan *self, tenon_type type, int64_t count, const void *host,
                         tenon_buffer *buffer)
{
    const size_t bytes = (size_t)count * tenon_type_size(type);
    TRY(tenon_alloc(plan_own_stream(self), "halo tables", type, count, buffer));
    self->info.device_bytes += bytes;
    return tenon_upload(plan_own_stream(self), *buffer, host, bytes);
}

static tenon_status release(plan *self, tenon_status cause)
{
    team *owner = self->team;
    tenon_failure first = tenon_failure_begin(cause);
    handle_destroy(self->handle);
    if (!library_is_finalized()) {
        if (self->state != PLAN_IDLE)
            tenon_failure_keep(&first, traffic_wait(self, NULL));
        traffic_free_requests(self);
    }
    tenon_failure_keep(&first, wire_release(self));
    if (self->tag >= 0 && !self->is_out_of_step)
        tags_give_back(&owner->tags, self->tag);
    if (self->later)
        self->later->earlier = self->earlier;
    else
        owner->plans = self->earlier;
    if (self->earlier)
        self->earlier->later = self->later;
    traffic_free(self);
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

static tenon_status equip(plan *self, const plan_maker *maker, void *description)
{
    TRY(wire_prepare(self));
    TRY(maker->make_tables(self, description));
    /* The wire and the tables are ready in the order of this stream, which neither MPI nor an
     * exchange on another stream follows. */
    TRY(tenon_sync(plan_own_stream(self)));
    TRY(traffic_prepare(self, SENT));
    if (!self->is_grid)
        TRY(traffic_prepare(self, RECEIVED));
    return handle_create(HANDLE_PLAN, self, &self->handle);
}

static tenon_status agree_and_equip(plan *self, const plan_maker *maker, void *description)
{
    team *owner = self->team;
    const tenon_halo_data *data = &self->data;
    char text[512];
    (void)snprintf(text, sizeof text, "%s, for %" PRIu32 " fields of %" PRIu32 " %s (%zu bytes)",
                   maker->shape, data->fields, data->components, tenon_type_name(data->type),
                   tenon_type_size(data->type));
    TRY(agree_on_text(owner, text, TENON_ERROR_INVALID_ARGUMENT, "the plan",
                      "every rank must describe the same plan"));
    TRY(tags_take(&owner->tags, owner->communicator, &self->tag));
    tenon_status status = notes_compare(self);
    if (status == TENON_OK)
        status = equip(self, maker, description);
    return agree(owner->communicator, status);
}

tenon_status plan_create(tenon_mpi *mpi, const plan_maker *maker, void *description,
                         tenon_halo_data data, tenon_halo **halo)
{
    team *owner = NULL;
    if (halo)
        *halo = NULL;
    TRY(team_find(mpi, &owner));
    TEAM_HOLD_CONTEXT(owner);
    plan *self = halo ? malloc(sizeof *self) : NULL;
    if (!self)
        return agree(owner->communicator, halo ? NO_MEMORY("a plan") : REFUSE("\"halo\" is null"));
    *self = (plan){.team = owner, .earlier = owner->plans, .is_grid = maker->is_grid, .tag = -1};
    if (self->earlier)
        self->earlier->later = self;
    owner->plans = self;

    tenon_status status = agree(owner->communicator, describe(self, maker, description, data));
    if (status == TENON_OK)
        status = agree_and_equip(self, maker, description);
    if (status != TENON_OK)
        return release(self, status);
    const tenon_halo_info *info = &self->info;
    tenon_log("rank %d has a halo plan with %" PRIu64 " neighbours: %" PRIu64 " bytes go direct, "
              "%" PRIu64 " are staged and %" PRIu64 " stay on the device",
              owner->info.rank, info->neighbours, info->direct_bytes, info->staged_bytes,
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
    TRY(status_in(__func__, library_check_destroyer(self->team->thread_level)));
    return status_in(__func__, plan_destroy(self));
}

const tenon_halo_info *tenon_halo_describe(tenon_halo *halo)
{
    const plan *self = handle_find(halo, HANDLE_PLAN);
    return self ? &self->info : NULL;
}
