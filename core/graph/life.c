#include "graph/life.h"

#include "base/fp_modes.h"
#include "capture/capture.h"
#include "submit/order.h"
#include "submit/sync.h"

static tenon_status take_over(struct stream *stream, struct stream *previous)
{
    /* The graph's counters are read before it can run again or be destroyed. A stream with a fault
     * reads nothing more, and the fault is for its own waits to report. */
    const tenon_status status = stream_fetch_receipts(previous);
    if (status != TENON_OK && status != TENON_ERROR_DEVICE_FAULT)
        return status;
    return stream_wait_for_stream(stream, previous);
}

tenon_status graph_wait_for_last_use(struct graph *graph, struct stream *stream)
{
    struct physical *physical = graph->device->physical;
    tenon_status status = TENON_OK;
    /* If the stream is not in the list, it was destroyed, and its work had finished by then. */
    pthread_rwlock_rdlock(&physical->streams_lock);
    LIST_EACH(stream, each, &physical->streams) {
        if (each->handle == graph->latest_stream)
            status = stream ? take_over(stream, each) : stream_sync(each);
    }
    pthread_rwlock_unlock(&physical->streams_lock);
    return status;
}

static void release_resources(struct graph *self)
{
    for (uint32_t i = 0; i < self->resources.count; ++i) {
        const struct resource *resource = &self->resources.at[i];
        struct allocation *held =
            resource->held ? handle_find(resource->handle, HANDLE_BUFFER) : NULL;
        if (held)
            (void)pool_free(self->device->stream, held, resource->handle);
        free(resource->name);
    }
    free(self->resources.at);
    free(self->resource_of_handle.entries);
}

static void destroy(struct owned *owned)
{
    struct graph *self = (struct graph *)owned;
    if (self->recorder)
        capture_stop(self);
    (void)graph_wait_for_last_use(self, NULL);
    /* A fault report reads graphs through their handles while it holds this lock, so none is freed
     * under it. */
    pthread_rwlock_wrlock(&self->device->physical->streams_lock);
    handle_destroy(self->handle);
    pthread_rwlock_unlock(&self->device->physical->streams_lock);

    if (self->native)
        CALL_BACKEND(self->extension->destroy(self->native));
    release_resources(self);
    for (uint32_t i = 0; i < self->steps.count; ++i)
        free(self->steps.at[i]);
    for (uint32_t i = 0; i < self->sections.count; ++i)
        free(self->sections.at[i].name);
    free(self->steps.at);
    free(self->sections.at);
    free(self->edges.at);
    free(self->changed.at);
    free(self->tally.counters.at);
    free(self->asserting_steps.at);
    free(self->invalidated_by.message);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

tenon_status graph_create(struct device *device, struct graph **graph)
{
    struct graph *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    self->device = device;
    pthread_mutex_init(&self->lock, NULL);
    device_own(device, &self->owned, destroy);
    *graph = self;
    return TENON_OK;
}

tenon_status tenon_graph_destroy(tenon_graph *graph)
{
    if (!graph)
        return TENON_OK;
    RESOLVE(graph, self, HANDLE_GRAPH, graph);
    const tenon_status status = graph_wait_for_last_use(self, NULL);
    self->latest_stream = 0;
    device_discard(self->device, &self->owned);
    return status;
}

const tenon_graph_info *tenon_graph_describe(tenon_graph *graph)
{
    const struct graph *self = handle_resolve(graph, HANDLE_GRAPH, __func__);
    return self ? &self->info : NULL;
}
