#include "task_graphs.h"

#include "batch.h"
#include "steps.h"

#include <stdlib.h>

/* One graph steps at most GRAPH_PATCHES patches. A batch of that many or fewer is stepped in place.
 * A longer one is copied, a part at a time, through staging buffers that belong to one graph,
 * because copying a patch costs far less than recording its steps. So neither the recording time
 * nor its memory grows with the batch. */
enum {
    GRAPH_PATCHES = 100, /* queued CUDA graphs of 64, or of 256, take twice as long a patch */
    CACHED_GRAPHS = 8
};

typedef struct graph_key {
    tenon_fv_method method;
    tenon_fv_batch batch; /* null buffers if the graph uses staging buffers */
} graph_key;

typedef struct task_graph {
    idle_link link;
    graph_key key;
    temporaries scratch;
    tenon_graph *graph;

    tenon_fv_batch staging;
    tenon_event *copied_out; /* recorded after the latest copy out of `staging`; null without it */
} task_graph;

static bool same_buffer(tenon_buffer a, tenon_buffer b)
{
    return a.allocation == b.allocation && a.offset_bytes == b.offset_bytes && a.count == b.count;
}

static bool has_key(const void *object, const void *key)
{
    const graph_key *a = &((const task_graph *)object)->key, *b = key;
    return a->method.layout == b->method.layout &&
           a->method.temporary_layout == b->method.temporary_layout &&
           same_buffer(a->batch.patches, b->batch.patches) &&
           same_buffer(a->batch.inputs, b->batch.inputs) &&
           same_buffer(a->batch.outputs, b->batch.outputs) &&
           same_buffer(a->batch.speeds, b->batch.speeds);
}

static tenon_status record_on(tenon_stream *stream, const specialisation *self, task_graph *it)
{
    const tenon_fv_batch *batch = &it->key.batch;
    if (!batch->patches.allocation) {
        batch = &it->staging;
        TRY(batch_allocate(stream, self, "fv task patches", GRAPH_PATCHES, &it->staging));
        TRY(tenon_event_create(self->device, &it->copied_out));
        TRY(tenon_event_record(stream, it->copied_out));
    }
    TRY(temporaries_allocate(stream, self, batch->patches.count, &it->scratch));
    TRY(tenon_graph_begin(stream));
    const tenon_status status = steps_for_each(stream, self, it->key.method, batch, &it->scratch);
    if (!status)
        return tenon_graph_end(stream, &it->graph);
    tenon_graph_cancel(stream);
    return status;
}

/* Records on a new stream. On the caller's, the graph would capture what other threads submit
 * meanwhile. */
static tenon_status record(const specialisation *self, task_graph *it)
{
    tenon_stream *stream;
    TRY(tenon_stream_create(self->device, &stream));
    tenon_failure first = tenon_failure_begin(record_on(stream, self, it));
    tenon_failure_keep(&first, tenon_stream_destroy(stream));
    return tenon_failure_end(&first);
}

static tenon_status destroy(const specialisation *self, task_graph *it)
{
    tenon_stream *stream = tenon_device_stream(self->device);
    tenon_failure first = tenon_failure_begin(tenon_graph_destroy(it->graph));
    tenon_failure_keep(&first, tenon_event_destroy(it->copied_out));
    tenon_failure_keep(&first, temporaries_free(stream, &it->scratch));
    tenon_failure_keep(&first, batch_free(stream, &it->staging));
    free(it);
    return tenon_failure_end(&first);
}

static tenon_status copy_and_replay(tenon_stream *stream, const task_graph *it,
                                    const tenon_fv_batch *part)
{
    TRY(tenon_copy(stream, it->staging.patches, part->patches));
    TRY(tenon_copy(stream, it->staging.inputs, part->inputs));
    TRY(tenon_graph_replay(stream, it->graph));
    TRY(tenon_copy(stream, part->outputs, it->staging.outputs));
    return part->speeds.allocation ? tenon_copy(stream, part->speeds, it->staging.speeds)
                                   : TENON_OK;
}

static tenon_status replay(tenon_stream *stream, const specialisation *self, const task_graph *it,
                           const tenon_fv_batch *batch)
{
    if (!it->copied_out)
        return tenon_graph_replay(stream, it->graph);
    TRY(tenon_stream_wait(stream, it->copied_out));
    for (int64_t first = 0; first < batch->patches.count; first += GRAPH_PATCHES) {
        tenon_fv_batch part;
        TRY(batch_slice(self, batch, first, GRAPH_PATCHES, &part));
        TRY(copy_and_replay(stream, it, &part));
    }
    return tenon_event_record(stream, it->copied_out);
}

/* `batch` has at most GRAPH_PATCHES patches, or else a multiple of that number. */
static tenon_status step_with_graph(tenon_stream *stream, specialisation *self,
                                    tenon_fv_method method, const tenon_fv_batch *batch)
{
    graph_key key = {.method = method};
    if (batch->patches.count <= GRAPH_PATCHES)
        key.batch = *batch;
    tenon_status status = TENON_OK;
    task_graph *it = idle_cache_take(&self->task_graphs, has_key, &key);
    if (!it) {
        if (!(it = calloc(1, sizeof *it)))
            return NO_MEMORY_FOR("the task graphs of a batch");
        it->key = key;
        status = record(self, it);
    }
    if (!status)
        status = replay(stream, self, it, batch);

    task_graph *unwanted =
        status ? it : idle_cache_put(&self->task_graphs, &it->link, CACHED_GRAPHS);
    tenon_failure first = tenon_failure_begin(status);
    if (unwanted)
        tenon_failure_keep(&first, destroy(self, unwanted));
    return tenon_failure_end(&first);
}

tenon_status task_graphs_replay(tenon_stream *stream, specialisation *self, tenon_fv_method method,
                                const tenon_fv_batch *batch)
{
    const int64_t rest = batch->patches.count % GRAPH_PATCHES;
    const int64_t whole = batch->patches.count - rest;
    tenon_fv_batch part;
    if (whole > 0) {
        TRY(batch_slice(self, batch, 0, whole, &part));
        TRY(step_with_graph(stream, self, method, &part));
    }
    if (rest > 0) {
        TRY(batch_slice(self, batch, whole, rest, &part));
        TRY(step_with_graph(stream, self, method, &part));
    }
    return TENON_OK;
}

tenon_status task_graphs_release(specialisation *self)
{
    tenon_failure first = {0};
    for (task_graph *it; (it = idle_cache_take(&self->task_graphs, NULL, NULL));)
        tenon_failure_keep(&first, destroy(self, it));
    return tenon_failure_end(&first);
}
