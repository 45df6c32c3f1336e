#include "tasks.h"

#include "batch.h"
#include "steps.h"

#include <stdlib.h>

/* A driver is handed the graphs of one wave of patches at a time. A step costs far more to record
 * than its patch does to copy, so the waves of a long batch all pass through one graph's own
 * buffers: neither the recording nor its memory grows with the batch. */
enum {
    WAVE_PATCHES = 256,
    KEPT_WAVES = 8
};

typedef struct wave_key {
    tenon_fv_method method;
    tenon_fv_batch batch; /* null buffers for a wave that has its own */
} wave_key;

typedef struct wave {
    shelved link;
    wave_key key;
    temporaries room;
    tenon_graph *graph;

    tenon_fv_batch own;
    tenon_event *vacated; /* after the latest copy out of `own` */
} wave;

static bool same_buffer(tenon_buffer a, tenon_buffer b)
{
    return a.allocation == b.allocation && a.offset_bytes == b.offset_bytes && a.count == b.count;
}

static bool has_key(const void *object, const void *key)
{
    const wave_key *a = &((const wave *)object)->key, *b = key;
    return a->method.layout == b->method.layout &&
           a->method.temporary_layout == b->method.temporary_layout &&
           same_buffer(a->batch.patches, b->batch.patches) &&
           same_buffer(a->batch.inputs, b->batch.inputs) &&
           same_buffer(a->batch.outputs, b->batch.outputs) &&
           same_buffer(a->batch.speeds, b->batch.speeds);
}

static tenon_status record_on(tenon_stream *stream, const specialisation *self, wave *it)
{
    const tenon_fv_batch *batch = &it->key.batch;
    if (!batch->patches.allocation) {
        batch = &it->own;
        TRY(batch_allocate(stream, self, "fv task patches", WAVE_PATCHES, &it->own));
        TRY(tenon_event_create(self->device, &it->vacated));
        TRY(tenon_event_record(stream, it->vacated));
    }
    TRY(temporaries_allocate(stream, self, batch->patches.count, &it->room));
    TRY(tenon_graph_begin(stream));
    const tenon_status status = steps_for_each(stream, self, it->key.method, batch, &it->room);
    if (!status)
        return tenon_graph_end(stream, &it->graph);
    tenon_graph_cancel(stream);
    return status;
}

/* On a stream of its own, or the graph would catch what other threads submit meanwhile. */
static tenon_status record(const specialisation *self, wave *it)
{
    tenon_stream *stream;
    TRY(tenon_stream_create(self->device, &stream));
    tenon_failure first = tenon_failure_begin(record_on(stream, self, it));
    tenon_failure_keep(&first, tenon_stream_destroy(stream));
    return tenon_failure_end(&first);
}

static tenon_status destroy(const specialisation *self, wave *it)
{
    tenon_stream *stream = tenon_device_stream(self->device);
    tenon_failure first = tenon_failure_begin(tenon_graph_destroy(it->graph));
    tenon_failure_keep(&first, tenon_event_destroy(it->vacated));
    tenon_failure_keep(&first, temporaries_free(stream, &it->room));
    tenon_failure_keep(&first, batch_free(stream, &it->own));
    free(it);
    return tenon_failure_end(&first);
}

static tenon_status pass_through(tenon_stream *stream, const wave *it, const tenon_fv_batch *part)
{
    TRY(tenon_copy(stream, it->own.patches, part->patches));
    TRY(tenon_copy(stream, it->own.inputs, part->inputs));
    TRY(tenon_graph_replay(stream, it->graph));
    TRY(tenon_copy(stream, part->outputs, it->own.outputs));
    return part->speeds.allocation ? tenon_copy(stream, part->speeds, it->own.speeds) : TENON_OK;
}

static tenon_status replay(tenon_stream *stream, const specialisation *self, const wave *it,
                           const tenon_fv_batch *batch)
{
    if (!it->vacated)
        return tenon_graph_replay(stream, it->graph);
    TRY(tenon_stream_wait(stream, it->vacated));
    for (int64_t first = 0; first < batch->patches.count; first += WAVE_PATCHES) {
        tenon_fv_batch part;
        TRY(batch_slice(self, batch, first, WAVE_PATCHES, &part));
        TRY(pass_through(stream, it, &part));
    }
    return tenon_event_record(stream, it->vacated);
}

/* `batch` is one wave, which is stepped where it lies, or several whole ones. */
static tenon_status step_waves(tenon_stream *stream, specialisation *self, tenon_fv_method method,
                               const tenon_fv_batch *batch)
{
    wave_key key = {.method = method};
    if (batch->patches.count <= WAVE_PATCHES)
        key.batch = *batch;
    tenon_status status = TENON_OK;
    wave *it = shelf_take(&self->task_graphs, has_key, &key);
    if (!it) {
        if (!(it = calloc(1, sizeof *it)))
            return NO_MEMORY_FOR("the task graphs of a batch");
        it->key = key;
        status = record(self, it);
    }
    if (!status)
        status = replay(stream, self, it, batch);

    wave *unwanted = status ? it : shelf_put(&self->task_graphs, &it->link, KEPT_WAVES);
    tenon_failure first = tenon_failure_begin(status);
    if (unwanted)
        tenon_failure_keep(&first, destroy(self, unwanted));
    return tenon_failure_end(&first);
}

tenon_status tasks_replay(tenon_stream *stream, specialisation *self, tenon_fv_method method,
                          const tenon_fv_batch *batch)
{
    const int64_t rest = batch->patches.count % WAVE_PATCHES;
    const int64_t whole = batch->patches.count - rest;
    tenon_fv_batch part;
    if (whole > 0) {
        TRY(batch_slice(self, batch, 0, whole, &part));
        TRY(step_waves(stream, self, method, &part));
    }
    if (rest > 0) {
        TRY(batch_slice(self, batch, whole, rest, &part));
        TRY(step_waves(stream, self, method, &part));
    }
    return TENON_OK;
}

tenon_status tasks_release(specialisation *self)
{
    tenon_failure first = {0};
    for (wave *it; (it = shelf_take(&self->task_graphs, NULL, NULL));)
        tenon_failure_keep(&first, destroy(self, it));
    return tenon_failure_end(&first);
}
