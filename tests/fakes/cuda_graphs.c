/* The graph functions of the fake libcuda.so.1. */
#include "fake_graph.h"
#include "model.h"

#pragma GCC visibility push(default)
#include <cuda.h>
#pragma GCC visibility pop

static fake_node kernel_node(const CUDA_KERNEL_NODE_PARAMS *given)
{
    return graph_kernel(given->func, given->gridDimX * given->gridDimY * given->gridDimZ,
                        given->blockDimX * given->blockDimY * given->blockDimZ,
                        given->sharedMemBytes, given->extra);
}

/* The header has its own names for the parameters. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, performance-no-int-to-ptr) */
CUresult cuGraphCreate(CUgraph *graph, unsigned flags)
{
    BOUND(flags ? FAKE_INVALID_VALUE : graph_make(graph));
}

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                              size_t count, const CUDA_KERNEL_NODE_PARAMS *kernel)
{
    BOUND(graph_add(node, graph, after, count, kernel_node(kernel)));
}

CUresult cuGraphAddMemcpyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                              size_t count, const CUDA_MEMCPY3D *copy, CUcontext context)
{
    const fake_node made = {.to = (void *)copy->dstDevice,
                            .from = (void *)copy->srcDevice,
                            .bytes = copy->WidthInBytes * copy->Height * copy->Depth};
    BOUND(context ? graph_add(node, graph, after, count, made) : FAKE_WRONG_CONTEXT);
}

#if CUDA_VERSION >= 12030
CUresult cuGraphAddDependencies_v2(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                   const CUgraphEdgeData *edge, size_t count)
{
    BOUND(count == 1 && edge->type == CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC
              ? graph_add_early_edge(graph, *from, *to)
              : misuse(FAKE_INVALID_VALUE, "the fake lacks such edges"));
}
#endif

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph,
                                     unsigned long long flags)
{
    BOUND(flags ? FAKE_INVALID_VALUE : graph_instantiate(executable, graph));
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS *kernel)
{
    BOUND(graph_update(executable, node, kernel_node(kernel)));
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream)
{
    BOUND(graph_launch(executable, stream));
}

CUresult cuGraphExecDestroy(CUgraphExec executable)
{
    UNDO(object_destroy(FAKE_GRAPH, executable));
}

CUresult cuGraphDestroy(CUgraph graph)
{
    UNDO(object_destroy(FAKE_GRAPH, graph));
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name, performance-no-int-to-ptr) */
