/* Beginning and ending an exchange. */
#include "agree.h"
#include "handle.h"
#include "packing.h"
#include "requests.h"

static tenon_status find(tenon_halo *halo, plan **self)
{
    *self = handle_find(halo, HANDLE_PLAN);
    return *self ? comm_context_check_caller((*self)->comm) : handle_refusal(halo);
}

static tenon_status check_mode(plan *self, uint32_t mode)
{
    if (mode > (TENON_HALO_ADD | TENON_HALO_REVERSE))
        return REFUSE("the mode is %" PRIu32 ", which is not made of the TENON_HALO_ flags", mode);
    if (self->is_grid && mode != TENON_HALO_INSERT)
        return REFUSE("a grid's plan only inserts; a plan from index lists also adds and reverses");
    return mode & TENON_HALO_ADD ? packing_prepare_to_add(self) : TENON_OK;
}

static tenon_status take_field(plan *self, const tenon_buffer *fields, size_t index)
{
    const tenon_buffer field = fields[index];
    if (field.type != self->data.type || field.count != self->info.field_count) {
        const char *label = tenon_buffer_label(field);
        return REFUSE("field %zu, \"%s\", has %" PRId64 " elements of %s, and the plan is for "
                      "%" PRId64 " of %s",
                      index, label ? label : "", field.count, tenon_type_name(field.type),
                      self->info.field_count, tenon_type_name(self->data.type));
    }
    TRY(tenon_buffer_view(field, self->word_type, &self->fields[index]));
    for (size_t other = 0; other < index; ++other) {
        if (tenon_buffer_overlap(fields[other], field) != TENON_APART)
            return REFUSE("fields %zu and %zu share memory", other, index);
    }
    return TENON_OK;
}

static tenon_status take_fields(plan *self, const tenon_buffer *fields, size_t count)
{
    if (count != self->data.fields || !fields)
        return REFUSE("there are %zu fields, and the plan is for %" PRIu32, fields ? count : 0,
                      self->data.fields);
    for (size_t i = 0; i < count; ++i)
        TRY(take_field(self, fields, i));
    return TENON_OK;
}

static tenon_status record_use(plan *self)
{
    if (!self->unpacked)
        return TENON_OK;
    TRY(tenon_event_record(self->stream, self->unpacked));
    self->has_unpacked = true;
    return TENON_OK;
}

/* Orders `stream` after the plan's last exchange, which used another stream. Recording an event
 * costs as much as a launch, so a plan without neighbours, whose pack buffer only kernels touch,
 * puts it off until here. A stream that was destroyed has finished its work. */
static tenon_status wait_for_last_use(plan *self, tenon_stream *stream)
{
    if (self->info.neighbours == 0 && self->stream && tenon_stream_device(self->stream))
        TRY(record_use(self));
    return self->has_unpacked ? tenon_stream_wait(stream, self->unpacked) : TENON_OK;
}

/* Packs, stages and waits. No message may start until the device has finished with the pack buffer:
 * with this exchange's packing, and with the last one's unpacking, whose input the receives
 * overwrite. */
static tenon_status pack(plan *self, tenon_stream *stream)
{
    if (stream != self->stream)
        TRY(wait_for_last_use(self, stream));
    self->stream = stream;
    TRY(packing_pack(self));
    const side *source = &self->sides[plan_source(self->mode)];
    if (source->staged_bytes.count > 0)
        TRY(tenon_download_async(stream, source->pinned, source->staged_bytes,
                                 (size_t)source->staged_bytes.count));
    return self->info.neighbours > 0 ? tenon_sync(stream) : TENON_OK;
}

static tenon_status check_and_pack(plan *self, tenon_stream *stream, uint32_t mode,
                                   const tenon_buffer *fields, size_t field_count)
{
    if (self->has_mpi_failure)
        return TENON_FAIL(TENON_ERROR_DRIVER, "MPI failed in an earlier exchange of this plan; "
                                              "destroy it on every rank, and make another");
    TRY(comm_context_check_stream(self->comm, stream, "tenon_halo_begin"));
    TRY(check_mode(self, mode));
    TRY(take_fields(self, fields, field_count));
    return pack(self, stream);
}

/* For a begin that failed on this rank. The neighbours have begun, or will, so it must still
 * receive their messages and send them empty ones. */
static tenon_status abandon(plan *self, tenon_status cause)
{
    tenon_failure first = tenon_failure_begin(cause);
    if (self->has_unpacked)
        (void)tenon_event_sync(self->unpacked);
    return requests_start(self, tenon_failure_end(&first));
}

static tenon_status begin(tenon_stream *stream, tenon_halo *halo, uint32_t mode,
                          const tenon_buffer *fields, size_t field_count)
{
    plan *self = NULL;
    TRY(find(halo, &self));
    if (self->state == PLAN_BEGUN)
        return REFUSE("the plan's last exchange has not ended; make a second plan to overlap two");
    tenon_status status = self->state == PLAN_ABANDONED ? requests_wait(self, NULL) : TENON_OK;
    self->mode = self->is_grid ? TENON_HALO_INSERT : mode;
    if (status == TENON_OK)
        status = check_and_pack(self, stream, mode, fields, field_count);
    if (status != TENON_OK)
        return abandon(self, status);
    self->state = PLAN_BEGUN;
    return self->info.neighbours > 0 ? requests_start(self, status) : TENON_OK;
}

static tenon_status upload(const plan *self)
{
    const side *target = &self->sides[!plan_source(self->mode)];
    const size_t bytes = (size_t)target->staged_bytes.count;
    if (bytes == 0)
        return TENON_OK;
    if (!self->uploaded)
        return tenon_upload_async(self->stream, target->staged_bytes, target->pinned, bytes);
    tenon_stream *upload_stream = self->comm->upload_stream;
    TRY(tenon_upload_async(upload_stream, target->staged_bytes, target->pinned, bytes));
    TRY(tenon_event_record(upload_stream, self->uploaded));
    return tenon_stream_wait(self->stream, self->uploaded);
}

static tenon_status end(tenon_halo *halo)
{
    plan *self = NULL;
    TRY(find(halo, &self));
    const plan_state state = self->state;
    int failed_rank = NO_RANK;
    if (state == PLAN_IDLE)
        return REFUSE("no exchange has begun");
    self->state = PLAN_IDLE;
    if (self->info.neighbours > 0)
        TRY(requests_wait(self, &failed_rank));
    if (state == PLAN_ABANDONED)
        return REFUSE("the exchange failed when it began");
    if (failed_rank != NO_RANK)
        return TENON_FAIL(TENON_ERROR_PEER,
                          "rank %d sent nothing, because tenon_halo_begin failed there",
                          failed_rank);
    TRY(tenon_graph_refuse(self->stream, "tenon_halo_end"));
    TRY(upload(self));
    const tenon_status unpacked = packing_unpack(self);
    if (self->info.neighbours == 0)
        return unpacked;
    tenon_failure first = tenon_failure_begin(unpacked);
    tenon_failure_keep(&first, record_use(self));
    return tenon_failure_end(&first);
}

tenon_status tenon_halo_begin(tenon_stream *stream, tenon_halo *halo, uint32_t mode,
                              const tenon_buffer *fields, size_t field_count)
{
    const int64_t begun = tenon_trace_begin();
    const tenon_status status = begin(stream, halo, mode, fields, field_count);
    tenon_trace_end(begun, "mpi", "halo begin");
    return status == TENON_OK ? status : tenon_graph_spoil(stream, status_in(__func__, status));
}

tenon_status tenon_halo_end(tenon_halo *halo)
{
    const int64_t begun = tenon_trace_begin();
    const tenon_status status = end(halo);
    tenon_trace_end(begun, "mpi", "halo end");
    return status_in(__func__, status);
}
