#include "dispatch.h"

#include "batch.h"
#include "steps.h"
#include "task_graphs.h"

static tenon_status launch_patchwise(tenon_stream *stream, const specialisation *self,
                                     uint32_t layout, const tenon_fv_batch *batch, int64_t count)
{
    tenon_buffer speeds = batch->speeds;
    if (!speeds.allocation)
        TRY(tenon_buffer_slice(batch->outputs, 0, 0, &speeds));
    const int kernel = KERNEL_PATCHWISE + (layout == TENON_FV_AOS);
    return TENON_LAUNCH(stream, self->kernels[kernel], tenon_groups(count, self->patch_items),
                        count, batch->patches, batch->inputs, batch->outputs, speeds);
}

tenon_status dispatch_enqueue(tenon_stream *stream, specialisation *self, tenon_fv_method method,
                              const tenon_fv_batch *batch)
{
    const int64_t count = batch->patches.count;
    if (method.realisation == TENON_FV_PATCHWISE || count == 0)
        return launch_patchwise(stream, self, method.layout, batch, count);

    /* A launch over no patches makes the core check every buffer, so that a stale one is refused
     * before the first step has written anything. */
    TRY(launch_patchwise(stream, self, method.layout, batch, 0));
    if (method.realisation == TENON_FV_BATCHED)
        return steps_enqueue(stream, self, method, batch, steps_over_all);
    if (tenon_graph_is_recording(stream))
        return steps_enqueue(stream, self, method, batch, steps_for_each);
    return task_graphs_replay(stream, self, method, batch);
}

tenon_status dispatch_step(tenon_stream *stream, tenon_fv fv, tenon_fv_method method,
                           const tenon_fv_batch *batch)
{
    specialisation *self;
    TRY(specialisation_find(fv, &self));
    if (!batch)
        return REFUSE("the batch is null");
    TRY(method_resolve(self, &method));
    TRY(batch_check(&self->info, batch));
    return dispatch_enqueue(stream, self, method, batch);
}
