/* The graph functions of the fake libamdhip64.so. */
#include "fake_graph.h"
#include "model.h"

#pragma GCC visibility push(default)
#include <hip/hip_runtime_api.h>
#pragma GCC visibility pop

static fake_node kernel_node(const hipKernelNodeParams *given)
{
    return graph_kernel(given->func, given->gridDim.x * given->gridDim.y * given->gridDim.z,
                        given->blockDim.x * given->blockDim.y * given->blockDim.z,
                        given->sharedMemBytes, given->extra);
}

/* The header has its own names for the parameters. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
hipError_t hipGraphCreate(hipGraph_t *graph, unsigned flags)
{
    BOUND(flags ? FAKE_INVALID_VALUE : graph_make(graph));
}

hipError_t hipGraphAddKernelNode(hipGraphNode_t *node, hipGraph_t graph,
                                 const hipGraphNode_t *after, size_t count,
                                 const hipKernelNodeParams *kernel)
{
    BOUND(graph_add(node, graph, after, count, kernel_node(kernel)));
}

hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t *node, hipGraph_t graph,
                                   const hipGraphNode_t *after, size_t count, void *to,
                                   const void *from, size_t bytes, hipMemcpyKind kind)
{
    const fake_node made = {.to = to, .from = from, .bytes = bytes};
    BOUND(kind == hipMemcpyDefault ? graph_add(node, graph, after, count, made)
                                   : FAKE_INVALID_VALUE);
}

hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *faulty,
                               char *log, size_t log_bytes)
{
    (void)faulty, (void)log, (void)log_bytes;
    BOUND(graph_instantiate(executable, graph));
}

hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams *kernel)
{
    BOUND(graph_change_node(node, kernel_node(kernel)));
}

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipKernelNodeParams *kernel)
{
    BOUND(graph_update(executable, node, kernel_node(kernel)));
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream)
{
    BOUND(graph_launch(executable, stream));
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable)
{
    UNDO(object_destroy(FAKE_GRAPH, executable));
}

hipError_t hipGraphDestroy(hipGraph_t graph)
{
    UNDO(object_destroy(FAKE_GRAPH, graph));
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
