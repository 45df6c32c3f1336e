#include "capture/graph.h"

#include <inttypes.h>

enum {
    KERNELS_LISTED = 16
};

tenon_status graph_add_resource(struct graph *graph, uint64_t handle, const char *name,
                                const char *module, uint32_t *resource)
{
    *resource = map_find(&graph->resource_of_handle, handle);
    if (*resource != MAP_ABSENT)
        return TENON_OK;
    *resource = graph->resources.count;
    TRY(ARRAY_PUSH(graph->resources, (struct resource){.handle = handle}));
    struct resource *added = &graph->resources.at[*resource];
    const size_t name_bytes = strlen(name) + 1;
    const size_t module_bytes = strlen(module) + 1;
    added->name = malloc(name_bytes + module_bytes);
    if (!added->name)
        return FAIL_NO_MEMORY();
    memcpy(added->name, name, name_bytes);
    added->module = memcpy(added->name + name_bytes, module, module_bytes);
    return map_add(&graph->resource_of_handle, handle, *resource);
}

tenon_status graph_check_resources(const struct graph *graph, handle_kind kind, const char *caller)
{
    for (uint32_t i = 0; i < graph->resources.count; ++i) {
        const struct resource *resource = &graph->resources.at[i];
        if (handle_kind_of(resource->handle) != kind || handle_find(resource->handle, kind))
            continue;
        if (kind == HANDLE_BUFFER)
            tenon_error_set("buffer \"%s\", which was freed", resource->name);
        else
            tenon_error_set("kernel \"%s\" of \"%s\", which was unloaded", resource->name,
                            resource->module);
        return TENON_FAIL(TENON_ERROR_STALE_HANDLE,
                          "%s: the graph uses %s, or its device closed\nrecord the graph again",
                          caller, tenon_last_error());
    }
    return TENON_OK;
}

uint64_t graph_describe(text *to, struct physical *physical, uint64_t handle)
{
    (void)physical;
    const struct graph *graph = handle_find(handle, HANDLE_GRAPH);
    if (!graph)
        return 1;
    uint32_t kernels = 0;
    text_add(to, "\n  a graph of %" PRIu32 " steps", graph->steps.count);
    for (uint32_t i = 0; i < graph->resources.count; ++i) {
        const struct resource *resource = &graph->resources.at[i];
        if (handle_kind_of(resource->handle) == HANDLE_KERNEL && ++kernels <= KERNELS_LISTED)
            text_add(to, "\n    kernel \"%s\" of \"%s\"", resource->name, resource->module);
    }
    if (kernels > KERNELS_LISTED)
        text_add(to, "\n    %" PRIu32 " more kernels", kernels - KERNELS_LISTED);
    return graph->steps.count;
}
