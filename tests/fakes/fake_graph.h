/* The graphs of the fake drivers. Launching one records its launches and does its copies, in the
 * order that they were added. */
#ifndef TESTS_FAKE_GRAPH_H
#define TESTS_FAKE_GRAPH_H

#include "fake_gpu.h"

enum {
    FAKE_MAX_NODES = 32
};

typedef struct fake_node {
    uint32_t after, early_after; /* a bit for each node that it has a plain, or early, edge from */

    const void *function; /* null for a copy */
    uint32_t groups, group_size, shared_bytes;
    size_t argument_bytes;
    uint8_t arguments[512];

    void *to;
    const void *from;
    size_t bytes;
} fake_node;

typedef struct fake_graph {
    const struct fake_graph *original; /* of one that can be launched */
    uint32_t count, updates;
    fake_node nodes[FAKE_MAX_NODES];
} fake_graph;

/* The one that was launched last, while it is alive. */
FAKE_API const fake_graph *fake_last_graph(void);

/* For the front ends. As in model.h, `handle` is the address of a pointer. */
int graph_make(void *handle);
fake_node graph_kernel(const void *function, uint32_t groups, uint32_t group_size,
                       uint32_t shared_bytes, void **buffer);
int graph_add(void *handle, void *graph, const void *after, size_t count, fake_node node);
int graph_add_early_edge(void *graph, const void *from, const void *to);
int graph_instantiate(void *handle, const void *graph);
int graph_change_node(void *node, fake_node changed);
int graph_update(void *executable, const void *node, fake_node changed);
int graph_launch(void *executable, const void *stream);

#endif
