#include "batch.h"

#include <inttypes.h>

/* One buffer of a batch, with what it should be. */
typedef struct member {
    const char *name;
    tenon_buffer buffer;
    int64_t values; /* for each patch */
    tenon_type type;
    bool is_written;
} member;

static bool is_layout(uint32_t layout)
{
    return layout == TENON_FV_SOA || layout == TENON_FV_AOS;
}

tenon_status method_resolve(const specialisation *self, tenon_fv_method *method)
{
    if (method->temporary_layout == 0)
        method->temporary_layout = TENON_FV_SOA;
    if (method->realisation == TENON_FV_DEFAULT)
        method->realisation = self->info.default_realisation;

    if (!is_layout(method->layout))
        return REFUSE("the layout is %" PRIu32 ", not TENON_FV_SOA or TENON_FV_AOS",
                      method->layout);
    if (!is_layout(method->temporary_layout))
        return REFUSE("the layout of temporaries is %" PRIu32 ", not TENON_FV_SOA or TENON_FV_AOS",
                      method->temporary_layout);
    if (method->realisation > TENON_FV_TASK_GRAPH)
        return REFUSE("there is no realisation %" PRIu32, method->realisation);
    return TENON_OK;
}

static tenon_status check_member(const member *it, int64_t patches)
{
    const tenon_buffer buffer = it->buffer;
    if (!buffer.allocation)
        return REFUSE("the batch's \"%s\" is a null buffer", it->name);
    if (buffer.type != it->type)
        return REFUSE("the batch's \"%s\" holds %s, and the specialisation needs %s", it->name,
                      tenon_type_name(buffer.type), tenon_type_name(it->type));
    if (buffer.count % it->values != 0 || buffer.count / it->values != patches)
        return REFUSE("the batch's \"%s\" holds %" PRId64 " values, not %" PRId64
                      " for each of %" PRId64 " patches",
                      it->name, buffer.count, it->values, patches);
    return TENON_OK;
}

tenon_status batch_check(const tenon_fv_info *info, const tenon_fv_batch *batch)
{
    const member members[] = {
        {"patches", batch->patches, 1, info->patch_type, false},
        {"inputs", batch->inputs, info->input_values, info->real_type, false},
        {"outputs", batch->outputs, info->output_values, info->real_type, true},
        {"speeds", batch->speeds, 1, info->real_type, true},
    };
    const bool has_speeds = info->terms & TENON_FV_SPEEDS;
    if (!has_speeds && batch->speeds.allocation)
        return REFUSE("the batch has \"speeds\", and the specialisation has TN_FV_SPEEDS off");
    for (int m = 0; m < (has_speeds ? 4 : 3); ++m) {
        TRY(check_member(&members[m], batch->patches.count));
        for (int earlier = 0; earlier < m && members[m].is_written; ++earlier) {
            if (tenon_buffer_overlap(members[m].buffer, members[earlier].buffer) != TENON_APART)
                return REFUSE("the batch's \"%s\" overlaps its \"%s\"", members[m].name,
                              members[earlier].name);
        }
    }
    return TENON_OK;
}

tenon_status batch_allocate(tenon_stream *stream, const specialisation *self, const char *label,
                            int64_t count, tenon_fv_batch *batch)
{
    const tenon_fv_info *info = &self->info;
    TRY(tenon_alloc(stream, label, info->patch_type, count, &batch->patches));
    TRY(tenon_alloc(stream, label, info->real_type, count * info->input_values, &batch->inputs));
    TRY(tenon_alloc(stream, label, info->real_type, count * info->output_values, &batch->outputs));
    if (info->terms & TENON_FV_SPEEDS)
        TRY(tenon_alloc(stream, label, info->real_type, count, &batch->speeds));
    return TENON_OK;
}

tenon_status batch_free(tenon_stream *stream, const tenon_fv_batch *batch)
{
    tenon_failure first = tenon_failure_begin(tenon_free(stream, batch->patches));
    tenon_failure_keep(&first, tenon_free(stream, batch->inputs));
    tenon_failure_keep(&first, tenon_free(stream, batch->outputs));
    tenon_failure_keep(&first, tenon_free(stream, batch->speeds));
    return tenon_failure_end(&first);
}

tenon_status batch_slice(const specialisation *self, const tenon_fv_batch *batch, int64_t first,
                         int64_t count, tenon_fv_batch *slice)
{
    const int64_t in = self->info.input_values, out = self->info.output_values;
    TRY(tenon_buffer_slice(batch->patches, first, count, &slice->patches));
    TRY(tenon_buffer_slice(batch->inputs, first * in, count * in, &slice->inputs));
    TRY(tenon_buffer_slice(batch->outputs, first * out, count * out, &slice->outputs));
    slice->speeds = batch->speeds;
    if (batch->speeds.allocation)
        TRY(tenon_buffer_slice(batch->speeds, first, count, &slice->speeds));
    return TENON_OK;
}
