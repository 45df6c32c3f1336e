#include "fake_graph.h"
#include "model.h"

#include <string.h>

static const fake_graph *last;

const fake_graph *fake_last_graph(void)
{
    return last;
}

static int create(void *handle, const fake_graph *original)
{
    fake_graph *made = NULL;
    const int result = object_create(FAKE_GRAPH, sizeof *made, &made);
    if (result)
        return result;
    *made = original ? *original : (fake_graph){0};
    made->original = original;
    memcpy(handle, &made, sizeof made);
    return 0;
}

int graph_make(void *handle)
{
    return create(handle, NULL);
}

int graph_instantiate(void *handle, const void *graph)
{
    return object_check(FAKE_GRAPH, graph) ? FAKE_INVALID_HANDLE : create(handle, graph);
}

fake_node graph_kernel(const void *function, uint32_t groups, uint32_t group_size,
                       uint32_t shared_bytes, void **buffer)
{
    fake_node node = {.function = function,
                      .groups = groups,
                      .group_size = group_size,
                      .shared_bytes = shared_bytes};
    node.argument_bytes = buffer ? *(const size_t *)buffer[3] : 0;
    if (node.argument_bytes > sizeof node.arguments)
        node.argument_bytes = (size_t)misuse(0, "the fake keeps no arguments this large");
    if (buffer)
        memcpy(node.arguments, buffer[1], node.argument_bytes);
    return node;
}

/* Negative if the node is not the graph's. */
static int index_of(const fake_graph *graph, const void *node)
{
    for (uint32_t i = 0; i < graph->count; ++i) {
        if (node == &graph->nodes[i])
            return (int)i;
    }
    return misuse(-1, "the node is not in the graph");
}

int graph_add(void *handle, void *graph, const void *after, size_t count, fake_node node)
{
    fake_graph *self = graph;
    if (object_check(FAKE_GRAPH, graph) ||
        (node.function && object_check(FAKE_FUNCTION, node.function)))
        return FAKE_INVALID_HANDLE;
    if (self->count == FAKE_MAX_NODES)
        return FAKE_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; ++i) {
        const int earlier = index_of(self, ((void *const *)after)[i]);
        if (earlier < 0 || node.after >> earlier & 1)
            return misuse(FAKE_INVALID_VALUE, "an edge is repeated");
        node.after |= 1U << earlier;
    }
    fake_node *added = &self->nodes[self->count++];
    *added = node;
    memcpy(handle, &added, sizeof added);
    return 0;
}

int graph_add_early_edge(void *graph, const void *from, const void *to)
{
    fake_graph *self = graph;
    const int earlier = index_of(self, from), later = index_of(self, to);
    if (earlier < 0 || later < 0 || !self->nodes[earlier].function || !self->nodes[later].function)
        return misuse(FAKE_INVALID_VALUE, "an early edge must join two kernels");
    self->nodes[later].early_after |= 1U << earlier;
    return 0;
}

int graph_change_node(void *node, fake_node changed)
{
    fake_node *self = node;
    changed.after = self->after;
    changed.early_after = self->early_after;
    *self = changed;
    return 0;
}

int graph_update(void *executable, const void *node, fake_node changed)
{
    fake_graph *self = executable;
    if (object_check(FAKE_GRAPH, self) || object_check(FAKE_GRAPH, self->original))
        return FAKE_INVALID_HANDLE;
    const int index = index_of(self->original, node);
    if (index < 0)
        return FAKE_INVALID_VALUE;
    ++self->updates;
    return graph_change_node(&self->nodes[index], changed);
}

int graph_launch(void *executable, const void *stream)
{
    fake_graph *self = executable;
    int result = object_check(FAKE_GRAPH, self);
    for (uint32_t i = 0; !result && i < self->count; ++i) {
        fake_node *node = &self->nodes[i];
        void *buffer[] = {NULL, node->arguments, NULL, &node->argument_bytes, NULL};
        result = node->function
                     ? function_launch(node->function, node->groups, node->group_size,
                                       node->shared_bytes, stream, buffer)
                     : memory_copy(node->to, true, node->from, true, node->bytes, stream);
    }
    last = self;
    return result;
}
