/* A launch beside a bare cuLaunchKernel, and axpy beside cuBLAS. */
#include "axpy.h"
#include "bench_cuda.h"

BENCH_SOURCE(cuda_source, "axpy.cu");

typedef struct cuda_work {
    axpy_work work;
    CUdeviceptr x, y;
    CUstream stream;
    CUfunction kernel;
    cublasHandle_t cublas;
    __typeof__(cuLaunchKernel) *launch;
    __typeof__(cublasDaxpy) *daxpy;
    __typeof__(cuStreamSynchronize) *sync;
} cuda_work;

static void run_bare(void *context, int64_t repeats)
{
    cuda_work *self = context;
    int64_t n = 1;
    double a = AXPY_FACTOR;
    void *args[] = {&n, &a, &self->x, &self->y};
    for (int64_t i = 0; i < repeats; ++i)
        VENDOR_OK(self->launch(self->kernel, 1, 1, 1, 1, 1, 1, 0, self->stream, args, NULL));
    VENDOR_OK(self->sync(self->stream));
    self->work.baseline_runs += repeats;
}

static void run_cublas(void *context, int64_t repeats)
{
    cuda_work *self = context;
    const double a = AXPY_FACTOR;
    for (int64_t i = 0; i < repeats; ++i)
        VENDOR_OK(self->daxpy(self->cublas, (int)self->work.y.count, &a,
                              bench_cuda_pointer(self->x), 1, bench_cuda_pointer(self->y), 1));
    VENDOR_OK(self->sync(self->stream));
    self->work.baseline_runs += repeats;
}

void axpy_beside_cuda(const bench *on, int64_t n)
{
    cuda_work self = {.work = axpy_begin(on, n),
                      .stream = bench_cuda_stream(on),
                      .launch = VENDOR(cuLaunchKernel),
                      .sync = VENDOR(cuStreamSynchronize)};
    self.x = bench_cuda_clone(on, self.work.x);
    self.y = bench_cuda_clone(on, self.work.y);
    bench_row row = n == 1 ? axpy_launch_row(&self.work) : axpy_bandwidth_row(&self.work);
    if (n == 1) {
        self.kernel = bench_cuda_kernel(on, cuda_source, "axpy");
        row.baseline = (bench_side){.name = "cuLaunchKernel", .run = run_bare};
        row.target = 1 / 1.03;
    } else {
        self.cublas = bench_cublas(on);
        self.daxpy = VENDOR(cublasDaxpy);
        row.baseline = (bench_side){.name = "cublasDaxpy", .run = run_cublas};
        row.target = 0.98;
    }
    bench_measure(&row);

    double last = 0;
    VENDOR_OK(VENDOR(cuMemcpyDtoH)(&last, self.y + (size_t)(n - 1) * sizeof last, sizeof last));
    axpy_verify(last, n - 1, self.work.baseline_runs);
    VENDOR_OK(VENDOR(cuMemFree)(self.x));
    VENDOR_OK(VENDOR(cuMemFree)(self.y));
    axpy_end(&self.work);
}
