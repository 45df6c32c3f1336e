/* ROCm 5's NVIDIA headers give C the types of graphs, but not their functions. */
#ifndef TESTS_HIP_GRAPHS_H
#define TESTS_HIP_GRAPHS_H

#include <hip/hip_runtime_api.h>

#if HIP_VERSION_MAJOR == 5 && HIP_VERSION_MINOR < 3
/* The runtime's own kernel nodes take no CUfunction, so these go to the driver. */
static inline CUDA_KERNEL_NODE_PARAMS driver_node(const hipKernelNodeParams *given)
{
    const dim3 grid = given->gridDim, block = given->blockDim;
    return (CUDA_KERNEL_NODE_PARAMS){given->func,
                                     grid.x,
                                     grid.y,
                                     grid.z,
                                     block.x,
                                     block.y,
                                     block.z,
                                     given->sharedMemBytes,
                                     .extra = *(size_t *)given->extra[3] ? given->extra : NULL};
}

static inline hipError_t hipGraphCreate(hipGraph_t *graph, unsigned flags)
{
    return hipCUDAErrorTohipError(cudaGraphCreate(graph, flags));
}

static inline hipError_t hipGraphAddKernelNode(hipGraphNode_t *node, hipGraph_t graph,
                                               const hipGraphNode_t *after, size_t count,
                                               const hipKernelNodeParams *kernel)
{
    const CUDA_KERNEL_NODE_PARAMS translated = driver_node(kernel);
    return hipCUResultTohipError(cuGraphAddKernelNode(node, graph, after, count, &translated));
}

static inline hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t *node, hipGraph_t graph,
                                                 const hipGraphNode_t *after, size_t count,
                                                 void *to, const void *from, size_t bytes,
                                                 hipMemcpyKind kind)
{
    return hipCUDAErrorTohipError(cudaGraphAddMemcpyNode1D(
        node, graph, after, count, to, from, bytes, hipMemcpyKindToCudaMemcpyKind(kind)));
}

static inline hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph,
                                             hipGraphNode_t *faulty, char *log, size_t log_bytes)
{
    (void)faulty, (void)log, (void)log_bytes;
    return hipCUDAErrorTohipError(cudaGraphInstantiateWithFlags(executable, graph, 0));
}

static inline hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node,
                                                     const hipKernelNodeParams *kernel)
{
    const CUDA_KERNEL_NODE_PARAMS translated = driver_node(kernel);
    return hipCUResultTohipError(cuGraphKernelNodeSetParams(node, &translated));
}

static inline hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable,
                                                         hipGraphNode_t node,
                                                         const hipKernelNodeParams *kernel)
{
    const CUDA_KERNEL_NODE_PARAMS translated = driver_node(kernel);
    return hipCUResultTohipError(cuGraphExecKernelNodeSetParams(executable, node, &translated));
}

static inline hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream)
{
    return hipCUDAErrorTohipError(cudaGraphLaunch(executable, stream));
}

static inline hipError_t hipGraphExecDestroy(hipGraphExec_t executable)
{
    return hipCUDAErrorTohipError(cudaGraphExecDestroy(executable));
}

static inline hipError_t hipGraphDestroy(hipGraph_t graph)
{
    return hipCUDAErrorTohipError(cudaGraphDestroy(graph));
}
#endif

#endif
