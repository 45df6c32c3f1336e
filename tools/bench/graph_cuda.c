/* A replayed chain beside a CUDA graph that is built by hand, and beside bare launches. */
#include "bench_cuda.h"
#include "graph.h"

BENCH_SOURCE(chain_source, "axpy.cu");

enum {
    GROUP_SIZE = 256
};

typedef struct cuda_chain {
    chain_work work;
    int64_t n;
    double a;
    CUdeviceptr x, y;
    CUDA_KERNEL_NODE_PARAMS node;
    CUstream stream;
    CUgraphExec graph;
    __typeof__(cuGraphLaunch) *replay;
    __typeof__(cuLaunchKernel) *launch;
    __typeof__(cuStreamSynchronize) *sync;
} cuda_chain;

static void run_graph(void *context, int64_t repeats)
{
    cuda_chain *self = context;
    for (int64_t i = 0; i < repeats; ++i)
        VENDOR_OK(self->replay(self->graph, self->stream));
    VENDOR_OK(self->sync(self->stream));
    self->work.axpy.baseline_runs += repeats * CHAIN_STEPS;
}

static void run_bare(void *context, int64_t repeats)
{
    cuda_chain *self = context;
    for (int64_t i = 0; i < repeats * CHAIN_STEPS; ++i)
        VENDOR_OK(self->launch(self->node.func, self->node.gridDimX, 1, 1, GROUP_SIZE, 1, 1, 0,
                               self->stream, self->node.kernelParams, NULL));
    VENDOR_OK(self->sync(self->stream));
    self->work.axpy.baseline_runs += repeats * CHAIN_STEPS;
}

static CUgraphExec build_by_hand(const CUDA_KERNEL_NODE_PARAMS *kernel)
{
    CUgraph graph = NULL;
    CUgraphExec executable = NULL;
    CUgraphNode nodes[CHAIN_STEPS];
    VENDOR_OK(VENDOR(cuGraphCreate)(&graph, 0));
    for (int i = 0; i < CHAIN_STEPS; ++i)
        VENDOR_OK(VENDOR(cuGraphAddKernelNode)(&nodes[i], graph, i ? &nodes[i - 1] : NULL, i > 0,
                                               kernel));
    VENDOR_OK(VENDOR(cuGraphInstantiateWithFlags)(&executable, graph, 0));
    VENDOR_OK(VENDOR(cuGraphDestroy)(graph));
    return executable;
}

static void measure(const bench *on, const char *name, bench_side baseline, double target)
{
    if (!bench_wants(name, CHAIN_STEPS))
        return;
    cuda_chain self = {.work = chain_begin(on, CHAIN_STEPS),
                       .n = CHAIN_ITEMS,
                       .a = AXPY_FACTOR,
                       .stream = bench_cuda_stream(on),
                       .replay = VENDOR(cuGraphLaunch),
                       .launch = VENDOR(cuLaunchKernel),
                       .sync = VENDOR(cuStreamSynchronize)};
    void *args[] = {&self.n, &self.a, &self.x, &self.y};
    self.x = bench_cuda_clone(on, self.work.axpy.x);
    self.y = bench_cuda_clone(on, self.work.axpy.y);
    self.node = (CUDA_KERNEL_NODE_PARAMS){.func = bench_cuda_kernel(on, chain_source, "axpy"),
                                          CHAIN_ITEMS / GROUP_SIZE,
                                          1,
                                          1,
                                          GROUP_SIZE,
                                          1,
                                          1,
                                          .kernelParams = args};
    self.graph = build_by_hand(&self.node);
    bench_row row = chain_row(&self.work, name);
    row.baseline = baseline;
    row.target = target;
    bench_measure(&row);

    double first = 0;
    VENDOR_OK(VENDOR(cuMemcpyDtoH)(&first, self.y, sizeof first));
    axpy_verify(first, 0, self.work.axpy.baseline_runs);
    VENDOR_OK(VENDOR(cuGraphExecDestroy)(self.graph));
    VENDOR_OK(VENDOR(cuMemFree)(self.x));
    VENDOR_OK(VENDOR(cuMemFree)(self.y));
    chain_end(&self.work);
}

void chain_beside_cuda(const bench *on)
{
    measure(on, "graph.chain", (bench_side){.name = "a CUDA graph", .run = run_graph}, 1.3);
    measure(on, "graph.launches", (bench_side){.name = "cuLaunchKernel", .run = run_bare}, 3);
}
