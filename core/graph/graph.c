/* A graph's life, and the buffers and kernels that it depends on. */
#include "graph/graph.h"

#include "graph/record.h"

#include <inttypes.h>

enum {
    KERNELS_LISTED = 16
};

tenon_status graph_await(struct graph *graph, struct stream *stream)
{
    struct physical *physical = graph->device->physical;
    tenon_status status = TENON_OK;
    /* A stream is idle when it leaves the list. */
    pthread_rwlock_rdlock(&physical->streams_lock);
    LIST_EACH(stream, each, &physical->streams) {
        if (each->handle == graph->latest_stream)
            status = stream ? stream_follow(stream, each) : stream_sync(each);
    }
    pthread_rwlock_unlock(&physical->streams_lock);
    return status;
}

static void release_needs(struct graph *self)
{
    for (uint32_t i = 0; i < self->needs.count; ++i) {
        const struct need *need = &self->needs.at[i];
        struct allocation *held = need->held ? handle_find(need->handle, HANDLE_BUFFER) : NULL;
        if (held)
            (void)pool_free(self->device->stream, held, need->handle);
        free(need->name);
    }
    free(self->needs.at);
    free(self->need_of_handle.entries);
}

static void destroy(struct owned *owned)
{
    struct graph *self = (struct graph *)owned;
    if (self->recorder)
        record_detach(self);
    (void)graph_await(self, NULL);
    /* A fault's message finds graphs by their handles, while it holds this lock. */
    pthread_rwlock_wrlock(&self->device->physical->streams_lock);
    handle_destroy(self->handle);
    pthread_rwlock_unlock(&self->device->physical->streams_lock);

    if (self->native)
        self->extension->destroy(self->native);
    release_needs(self);
    for (uint32_t i = 0; i < self->steps.count; ++i)
        free(self->steps.at[i]);
    for (uint32_t i = 0; i < self->sections.count; ++i)
        free(self->sections.at[i].name);
    free(self->steps.at);
    free(self->sections.at);
    free(self->edges.at);
    free(self->changed.at);
    free(self->raisers.at);
    free(self->spoilt.message);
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

tenon_status graph_need(struct graph *graph, uint64_t handle, const char *name, const char *module,
                        uint32_t *need)
{
    *need = map_find(&graph->need_of_handle, handle);
    if (*need != MAP_ABSENT)
        return TENON_OK;
    *need = graph->needs.count;
    TRY(ARRAY_PUSH(graph->needs, (struct need){.handle = handle}));
    struct need *added = &graph->needs.at[*need];
    const size_t name_bytes = strlen(name) + 1;
    const size_t module_bytes = strlen(module) + 1;
    added->name = malloc(name_bytes + module_bytes);
    if (!added->name)
        return FAIL_NO_MEMORY();
    memcpy(added->name, name, name_bytes);
    added->module = memcpy(added->name + name_bytes, module, module_bytes);
    return map_add(&graph->need_of_handle, handle, *need);
}

tenon_status graph_check(const struct graph *graph, handle_kind kind, const char *caller)
{
    for (uint32_t i = 0; i < graph->needs.count; ++i) {
        const struct need *need = &graph->needs.at[i];
        if (handle_kind_of(need->handle) != kind || handle_find(need->handle, kind))
            continue;
        if (kind == HANDLE_BUFFER)
            tenon_error_set("buffer \"%s\", which was freed", need->name);
        else
            tenon_error_set("kernel \"%s\" of \"%s\", which was unloaded", need->name,
                            need->module);
        return TENON_FAIL(TENON_ERROR_STALE_HANDLE,
                          "%s: the graph uses %s, or its device closed\nrecord the graph again",
                          caller, tenon_last_error());
    }
    return TENON_OK;
}

void graph_add_kernels(text *to, const struct graph *graph)
{
    uint32_t kernels = 0;
    text_add(to, "\n  a graph of %" PRIu32 " steps", graph->steps.count);
    for (uint32_t i = 0; i < graph->needs.count; ++i) {
        const struct need *need = &graph->needs.at[i];
        if (handle_kind_of(need->handle) == HANDLE_KERNEL && ++kernels <= KERNELS_LISTED)
            text_add(to, "\n    kernel \"%s\" of \"%s\"", need->name, need->module);
    }
    if (kernels > KERNELS_LISTED)
        text_add(to, "\n    %" PRIu32 " more kernels", kernels - KERNELS_LISTED);
}

tenon_status tenon_graph_destroy(tenon_graph *graph)
{
    if (!graph)
        return TENON_OK;
    RESOLVE(graph, self, HANDLE_GRAPH, graph);
    const tenon_status status = graph_await(self, NULL);
    self->latest_stream = 0;
    device_discard(self->device, &self->owned);
    return status;
}

const tenon_graph_info *tenon_graph_describe(tenon_graph *graph)
{
    const struct graph *self = handle_resolve(graph, HANDLE_GRAPH, __func__);
    return self ? &self->info : NULL;
}
