/* The driver's own stream-ordered pool, which cudaMallocAsync wraps. */
#include "bench_cuda.h"
#include "pool.h"

static CUstream stream;
static __typeof__(cuMemAllocAsync) *allocate;
static __typeof__(cuMemFreeAsync) *release;

/* It never waits, so the driver never trims its pool. */
static void run_driver(void *context, int64_t repeats)
{
    (void)context;
    for (int64_t i = 0; i < repeats; ++i) {
        CUdeviceptr memory = 0;
        VENDOR_OK(allocate(&memory, POOL_BYTES, stream));
        VENDOR_OK(release(memory, stream));
    }
}

void pool_baseline_cuda(const bench *on, bench_row *row)
{
    stream = bench_cuda_stream(on);
    allocate = VENDOR(cuMemAllocAsync);
    release = VENDOR(cuMemFreeAsync);
    row->baseline = (bench_side){.name = "cuMemAllocAsync, cuMemFreeAsync", .run = run_driver};
}
