/* The graph extension, on CUDA graphs that are built node by node. */
#include "backend.h"
#include "prologue.h"

struct node {
    CUgraphNode handle;
    bool is_kernel;
};

struct tenon_backend_graph {
    CUcontext context;
    CUgraph handle; /* kept, since an update names a node of it */
    CUgraphExec executable;
    int major; /* of the compute capability */
    uint32_t count;
    struct node nodes[];
};

static void graph_destroy(tenon_backend_graph *graph)
{
    if (graph->executable)
        RELEASE_OBJECT(graph->context, cuGraphExecDestroy, graph->executable);
    if (graph->handle)
        RELEASE_OBJECT(graph->context, cuGraphDestroy, graph->handle);
    free(graph);
}

static tenon_status graph_create(tenon_backend_device *device, uint32_t step_count,
                                 tenon_backend_graph **graph)
{
    tenon_backend_graph *made = calloc(1, sizeof *made + step_count * sizeof *made->nodes);
    if (!made)
        return TENON_FAIL_TO_ALLOCATE("a graph");
    made->context = device->context;

    driver_scope scope = scope_enter(made->context);
    CALL(scope, cuDeviceGetAttribute, &made->major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR,
         device->handle);
    CALL(scope, cuGraphCreate, &made->handle, 0);
    const tenon_status status = scope_leave(&scope);
    if (status)
        graph_destroy(made);
    else
        *graph = made;
    return status;
}

static CUDA_KERNEL_NODE_PARAMS describe_launch(const tenon_backend_kernel *kernel,
                                               const tenon_launch_info *info, void **arguments)
{
    return (CUDA_KERNEL_NODE_PARAMS){.func = kernel->handle,
                                     .gridDimX = (unsigned)info->groups,
                                     .gridDimY = 1,
                                     .gridDimZ = 1,
                                     .blockDimX = info->group_size,
                                     .blockDimY = 1,
                                     .blockDimZ = 1,
                                     .sharedMemBytes = (unsigned)tenon_shared_bytes_of(info),
                                     .extra = kernel->argument_bytes ? arguments : NULL};
}

static CUDA_MEMCPY3D describe_copy(const tenon_graph_step *step)
{
    return (CUDA_MEMCPY3D){.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                           .srcDevice = memory_address(step->from),
                           .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                           .dstDevice = memory_address(step->to),
                           .WidthInBytes = step->bytes,
                           .Height = 1,
                           .Depth = 1};
}

/* Programmatic dependent launch: the kernel starts as the one before it ends, and does its own
 * waiting. It cannot end before that one has, so steps further back are waited for as well. The
 * driver gains nothing from such an edge if there are others into the same node. */
static bool may_start_early(const tenon_backend_graph *graph, const tenon_graph_step *step)
{
    tenon_backend_kernel *kernel = step->kernel;
    if (!driver.cuGraphAddDependencies_v2 || !kernel || step->after_count != 1 ||
        !graph->nodes[step->after[0]].is_kernel)
        return false;
    if (kernel->prologue == PROLOGUE_UNREAD) {
        const bool waits =
            prologue_waits(kernel->image->bytes, kernel->image->size, kernel->symbol, graph->major);
        kernel->prologue = waits ? PROLOGUE_WAITS : PROLOGUE_DOES_NOT_WAIT;
        tenon_log("cuda: %s %s start early in graphs", kernel->symbol, waits ? "may" : "may not");
    }
    return kernel->prologue == PROLOGUE_WAITS;
}

static void add_node(driver_scope *scope, tenon_backend_graph *graph, const tenon_graph_step *step,
                     const CUgraphNode *after, size_t after_count)
{
    struct node *node = &graph->nodes[graph->count];
    node->is_kernel = step->kernel != NULL;
    if (step->kernel) {
        void *arguments[] = KERNEL_ARGUMENTS(step->kernel, step->launch);
        const CUDA_KERNEL_NODE_PARAMS kernel =
            describe_launch(step->kernel, step->launch, arguments);
        CALL(*scope, cuGraphAddKernelNode, &node->handle, graph->handle, after, after_count,
             &kernel);
    } else {
        const CUDA_MEMCPY3D move = describe_copy(step);
        CALL(*scope, cuGraphAddMemcpyNode, &node->handle, graph->handle, after, after_count, &move,
             graph->context);
    }
}

static tenon_status graph_add(tenon_backend_graph *graph, const tenon_graph_step *step)
{
    static const CUgraphEdgeData programmatic = {.from_port =
                                                     CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC,
                                                 .type = CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC};
    CUgraphNode after[TENON_GRAPH_MAX_WIDTH];
    for (uint32_t i = 0; i < step->after_count; ++i)
        after[i] = graph->nodes[step->after[i]].handle;
    const bool early = may_start_early(graph, step);
    const size_t plain_count = early ? 0 : step->after_count;

    driver_scope scope = scope_enter(graph->context);
    add_node(&scope, graph, step, plain_count ? after : NULL, plain_count);
    if (early)
        CALL(scope, cuGraphAddDependencies_v2, graph->handle, after,
             &graph->nodes[graph->count].handle, &programmatic, 1);
    ++graph->count;
    return scope_leave(&scope);
}

static tenon_status graph_finish(tenon_backend_graph *graph)
{
    driver_scope scope = scope_enter(graph->context);
    CALL(scope, cuGraphInstantiateWithFlags, &graph->executable, graph->handle, 0);
    return scope_leave(&scope);
}

static tenon_status graph_update(tenon_backend_graph *graph, uint32_t step,
                                 tenon_backend_kernel *kernel, const tenon_launch_info *info)
{
    void *arguments[] = KERNEL_ARGUMENTS(kernel, info);
    const CUDA_KERNEL_NODE_PARAMS changed = describe_launch(kernel, info, arguments);
    driver_scope scope = scope_enter(graph->context);
    CALL(scope, cuGraphExecKernelNodeSetParams, graph->executable, graph->nodes[step].handle,
         &changed);
    return scope_leave(&scope);
}

static tenon_status graph_replay(tenon_backend_stream *stream, tenon_backend_graph *graph)
{
    driver_scope scope = scope_enter(stream->context);
    CALL(scope, cuGraphLaunch, graph->executable, stream->handle);
    return scope_leave(&scope);
}

const tenon_graph_extension graph_extension = TENON_GRAPH_TABLE;
