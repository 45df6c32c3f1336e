/* The cost of a checked launch, and the bandwidth of the plainest kernel. */
#include "axpy.h"

#include <math.h>
#include <stdlib.h>

BENCH_SOURCE(openmp_source, "axpy.c");

axpy_work axpy_begin(const bench *on, int64_t n)
{
    return (axpy_work){.on = on,
                       .kernel = bench_kernel(on, "axpy"),
                       .x = bench_random_buffer(on, "x", TENON_F64, n, AXPY_SEED_X),
                       .y = bench_random_buffer(on, "y", TENON_F64, n, AXPY_SEED_Y)};
}

void axpy_run(void *work, int64_t repeats)
{
    axpy_work *self = work;
    tenon_stream *stream = self->on->stream;
    const int64_t n = self->y.count;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(
            TENON_LAUNCH(stream, self->kernel, tenon_items(n), n, AXPY_FACTOR, self->x, self->y));
    BENCH_OK(tenon_sync(stream));
    self->runs += repeats;
}

void axpy_verify(double found, int64_t index, int64_t runs)
{
    const double step = AXPY_FACTOR * bench_random(AXPY_SEED_X, index);
    const double expected = bench_random(AXPY_SEED_Y, index) + (double)runs * step;
    /* Each run rounds once. */
    const double tolerance = 0x1p-52 * (double)(runs + 1) * (1 + fabs(expected));
    bench_verify(fabs(found - expected) <= tolerance, "axpy gave %.17g, not %.17g", found,
                 expected);
}

void axpy_end(axpy_work *work)
{
    for (int64_t part = 0; part <= 16; ++part) {
        const int64_t index = (work->y.count - 1) * part / 16;
        axpy_verify(bench_read(work->on, work->y, index), index, work->runs);
    }
    BENCH_OK(tenon_free(work->on->stream, work->x));
    BENCH_OK(tenon_free(work->on->stream, work->y));
}

bench_row axpy_launch_row(axpy_work *work)
{
    return (bench_row){.name = "launch", .size = 1, .tenon.run = axpy_run, .context = work};
}

bench_row axpy_bandwidth_row(axpy_work *work)
{
    return (bench_row){.name = "axpy",
                       .size = work->y.count,
                       .tenon = {.run = axpy_run, .bytes = 24.0 * (double)work->y.count},
                       .context = work};
}

typedef struct openmp_work {
    axpy_work work;
    void (*axpy)(int64_t n, double a, const double *x, double *y);
    double *x, *y;
} openmp_work;

static void run_openmp(void *context, int64_t repeats)
{
    openmp_work *self = context;
    for (int64_t i = 0; i < repeats; ++i)
        self->axpy(self->work.y.count, AXPY_FACTOR, self->x, self->y);
    self->work.baseline_runs += repeats;
}

static void beside_openmp(const bench *on, int64_t n)
{
    openmp_work self = {.work = axpy_begin(on, n)};
    const size_t bytes = (size_t)n * sizeof(double);
    bench_verify(bench_native(openmp_source, n == 1 ? "axpy_serial" : "axpy", &self.axpy),
                 "cc cannot build the baseline");
    self.x = bench_allocate(bytes);
    self.y = bench_allocate(bytes);
    /* The first touch of each page is by the thread that will use it. */
    self.axpy(n, 0, self.x, self.x);
    self.axpy(n, 0, self.y, self.y);
    BENCH_OK(tenon_download(on->stream, self.x, self.work.x, bytes));
    BENCH_OK(tenon_download(on->stream, self.y, self.work.y, bytes));

    bench_row row = n == 1 ? axpy_launch_row(&self.work) : axpy_bandwidth_row(&self.work);
    row.baseline = (bench_side){
        .name = n == 1 ? "a direct call" : "an OpenMP loop, -O3 -march=native", .run = run_openmp};
    row.limit = n == 1 ? 60e-9 : 0;
    row.target = n == 1 ? 0 : 0.95;
    bench_measure(&row);
    axpy_verify(self.y[n - 1], n - 1, self.work.baseline_runs);
    free(self.x);
    free(self.y);
    axpy_end(&self.work);
}

static void alone(const bench *on, int64_t n)
{
    axpy_work work = axpy_begin(on, n);
    const bench_row row = n == 1 ? axpy_launch_row(&work) : axpy_bandwidth_row(&work);
    bench_measure(&row);
    axpy_end(&work);
}

static void measure(const bench *on, int64_t n)
{
    void (*how)(const bench *, int64_t) = bench_backend_is(on, "cpu") ? beside_openmp : alone;
#ifdef BENCH_CUDA
    how = bench_backend_is(on, "cuda") ? axpy_beside_cuda : how;
#endif
#ifdef BENCH_OPENCL
    how = bench_backend_is(on, "opencl") ? axpy_beside_opencl : how;
#endif
    how(on, n);
}

BENCH_SUITE(launch)
{
    if (bench_wants("launch", 1))
        measure(on, 1);
}

BENCH_SUITE(axpy)
{
    const int power = bench_is_quick() ? 16 : on->info->kind == TENON_DEVICE_GPU ? 28 : 26;
    if (bench_wants("axpy", (int64_t)1 << power))
        measure(on, (int64_t)1 << power);
}
