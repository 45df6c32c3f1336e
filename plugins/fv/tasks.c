#include "tasks.h"

#include "batch.h"
#include "steps.h"

#include <stdlib.h>

/* A driver is handed the graphs of one wave of patches at a time. That keeps the cost of recording
 * in proportion to the batch, and lets the waves use the same temporaries. */
enum {
    WAVE_PATCHES = 256,
    KEPT_BATCHES = 8
};

typedef struct task_key {
    tenon_fv_method method;
    tenon_fv_batch batch;
} task_key;

typedef struct task_graphs {
    shelved link;
    task_key key;
    temporaries room;
    int64_t wave_count;
    tenon_graph *waves[];
} task_graphs;

static bool same_buffer(tenon_buffer a, tenon_buffer b)
{
    return a.allocation == b.allocation && a.offset_bytes == b.offset_bytes && a.count == b.count;
}

static bool has_key(const void *object, const void *key)
{
    const task_key *a = &((const task_graphs *)object)->key, *b = key;
    return a->method.layout == b->method.layout &&
           a->method.temporary_layout == b->method.temporary_layout &&
           same_buffer(a->batch.patches, b->batch.patches) &&
           same_buffer(a->batch.inputs, b->batch.inputs) &&
           same_buffer(a->batch.outputs, b->batch.outputs) &&
           same_buffer(a->batch.speeds, b->batch.speeds);
}

static int64_t wave_size(const task_key *key, int64_t wave)
{
    const int64_t left = key->batch.patches.count - wave * WAVE_PATCHES;
    return left < WAVE_PATCHES ? left : WAVE_PATCHES;
}

static tenon_status record_wave(tenon_stream *stream, const specialisation *self,
                                task_graphs *tasks, int64_t wave)
{
    const task_key *key = &tasks->key;
    tenon_fv_batch part;
    TRY(batch_slice(self, &key->batch, wave * WAVE_PATCHES, wave_size(key, wave), &part));
    TRY(tenon_graph_begin(stream));
    const tenon_status status = steps_for_each(stream, self, key->method, &part, &tasks->room);
    if (!status)
        return tenon_graph_end(stream, &tasks->waves[wave]);
    tenon_graph_cancel(stream);
    return status;
}

/* On a stream of its own, or the graphs would catch what other threads submit meanwhile. */
static tenon_status record(const specialisation *self, task_graphs *tasks)
{
    tenon_stream *stream;
    TRY(tenon_stream_create(self->device, &stream));
    tenon_status status =
        temporaries_allocate(stream, self, wave_size(&tasks->key, 0), &tasks->room);
    for (int64_t wave = 0; wave < tasks->wave_count && !status; ++wave)
        status = record_wave(stream, self, tasks, wave);
    return first_failure(status, tenon_stream_destroy(stream));
}

static tenon_status destroy(const specialisation *self, task_graphs *tasks)
{
    tenon_status status = TENON_OK;
    for (int64_t wave = 0; wave < tasks->wave_count; ++wave)
        status = first_failure(status, tenon_graph_destroy(tasks->waves[wave]));
    status =
        first_failure(status, temporaries_free(tenon_device_stream(self->device), &tasks->room));
    free(tasks);
    return status;
}

static task_graphs *allocate(const task_key *key)
{
    const int64_t waves = (key->batch.patches.count + WAVE_PATCHES - 1) / WAVE_PATCHES;
    task_graphs *tasks = calloc(1, sizeof *tasks + (size_t)waves * sizeof *tasks->waves);
    if (tasks) {
        tasks->key = *key;
        tasks->wave_count = waves;
    }
    return tasks;
}

tenon_status tasks_replay(tenon_stream *stream, specialisation *self, tenon_fv_method method,
                          const tenon_fv_batch *batch)
{
    const task_key key = {method, *batch};
    tenon_status status = TENON_OK;
    task_graphs *tasks = shelf_take(&self->task_graphs, has_key, &key);
    if (!tasks) {
        if (!(tasks = allocate(&key)))
            return NO_MEMORY_FOR("the task graphs of a batch");
        status = record(self, tasks);
    }
    for (int64_t wave = 0; wave < tasks->wave_count && !status; ++wave)
        status = tenon_graph_replay(stream, tasks->waves[wave]);

    task_graphs *unwanted =
        status ? tasks : shelf_put(&self->task_graphs, &tasks->link, KEPT_BATCHES);
    return unwanted ? first_failure(status, destroy(self, unwanted)) : status;
}

tenon_status tasks_release(specialisation *self)
{
    tenon_status status = TENON_OK;
    for (task_graphs *tasks; (tasks = shelf_take(&self->task_graphs, NULL, NULL));)
        status = first_failure(status, destroy(self, tasks));
    return status;
}
