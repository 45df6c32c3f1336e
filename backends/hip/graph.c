/* The graph extension, on HIP graphs that are built node by node.
 *
 * Every graph is a chain of its steps. From ROCm 6.3 on, HIP deals the branches of any other shape
 * among a few streams, and a node with more children than there are streams does not make them all
 * wait. A chain stays on one stream, and is also the shape whose packets HIP prepares in advance.
 */
#include "backend.h"

enum {
    /* Earlier runtimes take only kernels that were linked into the program as nodes. */
    FIRST_VERSION_WITH_MODULE_NODES = 50700000,
    /* Each update of an executable graph takes new memory for the arguments, which is freed only
     * with that graph. So it is replaced after this many updates, and one more for each node: the
     * memory stays bounded, and a replacement costs each update about one node's work. */
    UPDATES_PER_EXECUTABLE = 1024
};

struct tenon_backend_graph {
    int device;
    hipGraph_t handle; /* kept up to date, so that another executable can be made of it */
    hipGraphExec_t executable;
    uint64_t updates; /* of this executable */
    hipEvent_t replayed;
    bool may_be_running;
    uint32_t count;
    hipGraphNode_t nodes[];
};

static void graph_destroy(tenon_backend_graph *graph)
{
    if (graph->executable)
        RELEASE_OBJECT(graph->device, hipGraphExecDestroy, graph->executable);
    if (graph->handle)
        RELEASE_OBJECT(graph->device, hipGraphDestroy, graph->handle);
    if (graph->replayed)
        RELEASE_OBJECT(graph->device, hipEventDestroy, graph->replayed);
    free(graph);
}

static tenon_status check_runtime(void)
{
    int version = 0;
    const tenon_status status = driver_version(&version);
    if (!status && version < FIRST_VERSION_WITH_MODULE_NODES)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED, "graphs of loaded kernels need ROCm 5.7");
    return status;
}

static tenon_status graph_create(tenon_backend_device *device, uint32_t step_count,
                                 tenon_backend_graph **graph)
{
    tenon_status status = check_runtime();
    if (status)
        return status;
    tenon_backend_graph *made = calloc(1, sizeof *made + step_count * sizeof *made->nodes);
    if (!made)
        return TENON_FAIL_TO_ALLOCATE("a graph");
    made->device = device->index;

    driver_scope scope = scope_enter(made->device);
    CALL(scope, hipEventCreateWithFlags, &made->replayed, hipEventDisableTiming);
    CALL(scope, hipGraphCreate, &made->handle, 0);
    status = scope_leave(&scope);
    if (status)
        graph_destroy(made);
    else
        *graph = made;
    return status;
}

static hipKernelNodeParams describe_launch(const tenon_backend_kernel *kernel,
                                           const tenon_launch_info *info, void **arguments)
{
    return (hipKernelNodeParams){.func = kernel->handle,
                                 .gridDim = {(unsigned)info->groups, 1, 1},
                                 .blockDim = {info->group_size, 1, 1},
                                 .sharedMemBytes = (unsigned)tenon_shared_bytes_of(info),
                                 .extra = arguments};
}

static tenon_status graph_add(tenon_backend_graph *graph, const tenon_graph_step *step)
{
    const size_t after_count = graph->count > 0;
    hipGraphNode_t *node = &graph->nodes[graph->count++];
    const hipGraphNode_t *after = after_count ? node - 1 : NULL;

    driver_scope scope = scope_enter(graph->device);
    if (step->kernel) {
        void *arguments[] = KERNEL_ARGUMENTS(step->kernel, step->launch);
        const hipKernelNodeParams kernel = describe_launch(step->kernel, step->launch, arguments);
        CALL(scope, hipGraphAddKernelNode, node, graph->handle, after, after_count, &kernel);
    } else {
        CALL(scope, hipGraphAddMemcpyNode1D, node, graph->handle, after, after_count,
             memory_address(step->to), memory_address(step->from), step->bytes, hipMemcpyDefault);
    }
    return scope_leave(&scope);
}

/* Makes the executable graph. One that exists must be idle, and stays if this fails. */
static tenon_status graph_finish(tenon_backend_graph *graph)
{
    hipGraphExec_t made = NULL;
    driver_scope scope = scope_enter(graph->device);
    CALL(scope, hipGraphInstantiate, &made, graph->handle, NULL, NULL, 0);
    if (!scope.result) {
        if (graph->executable)
            RELEASE_OBJECT(graph->device, hipGraphExecDestroy, graph->executable);
        graph->executable = made;
        graph->updates = 0;
    }
    return scope_leave(&scope);
}

/* HIP, unlike CUDA, does not promise that an update spares the replays already enqueued. */
static tenon_status graph_update(tenon_backend_graph *graph, uint32_t step,
                                 tenon_backend_kernel *kernel, const tenon_launch_info *info)
{
    void *arguments[] = KERNEL_ARGUMENTS(kernel, info);
    const hipKernelNodeParams changed = describe_launch(kernel, info, arguments);
    driver_scope scope = scope_enter(graph->device);
    if (graph->may_be_running)
        CALL(scope, hipEventSynchronize, graph->replayed);
    graph->may_be_running = graph->may_be_running && scope.result;
    hipGraphNode_t node = graph->nodes[step];
    CALL(scope, hipGraphKernelNodeSetParams, node, &changed);
    const bool is_spent = ++graph->updates > (uint64_t)UPDATES_PER_EXECUTABLE + graph->count;
    if (!is_spent)
        CALL(scope, hipGraphExecKernelNodeSetParams, graph->executable, node, &changed);
    const tenon_status status = scope_leave(&scope);
    return !status && is_spent ? graph_finish(graph) : status;
}

static tenon_status graph_replay(tenon_backend_stream *stream, tenon_backend_graph *graph)
{
    driver_scope scope = scope_enter(stream->device);
    CALL(scope, hipGraphLaunch, graph->executable, stream->handle);
    CALL(scope, hipEventRecord, graph->replayed, stream->handle);
    graph->may_be_running = graph->may_be_running || !scope.result;
    return scope_leave(&scope);
}

const tenon_graph_extension graph_extension = TENON_GRAPH_TABLE;
