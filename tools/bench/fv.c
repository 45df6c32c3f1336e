/* Finite-volume steps of the Euler equations. A row's size is its number of patches. */
#include "fv.h"

#include <stdio.h>
#include <stdlib.h>

BENCH_SOURCE(fv_openmp_source, "fv.c");

enum {
    QUICK_PATCHES = 10
};

typedef struct fv_row {
    const char *name;
    int axes;
    tenon_fv_method method;
    double target; /* on a GPU, as a share of the copy rate */
} fv_row;

/* Each input and output byte counts once. So does each temporary that is written, and each that
 * is read; the input's second and third reading do not. */
static double bytes_moved(const fv_work *work)
{
    const tenon_fv_info *info = work->info;
    const double variables = info->unknowns, interior = (double)info->output_values / variables;
    double values = (double)(info->input_values + info->output_values) + 1;
    if (work->method.realisation != TENON_FV_PATCHWISE) {
        const double strip = interior / info->cells * (info->cells + 2);
        values += 2 * (info->dimensions * (variables + 1) * strip + interior);
    }
    return (double)work->batch.patches.count * (values * sizeof(double) + sizeof(tenon_fv_patch));
}

static bench_row row_of(const char *name, fv_work *work)
{
    return (bench_row){.name = name,
                       .size = work->batch.patches.count,
                       .tenon = {.run = fv_run, .bytes = bytes_moved(work)},
                       .context = work};
}

typedef struct copy_work {
    fv_work work;
    tenon_buffer to;
} copy_work;

static void run_copy(void *context, int64_t repeats)
{
    const copy_work *self = context;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(tenon_copy(self->work.on->stream, self->to, self->work.batch.inputs));
    BENCH_OK(tenon_sync(self->work.on->stream));
}

static void beside_copy(const bench *on, const fv_row *what, int64_t count)
{
    copy_work self = {.work = fv_begin(on, what->axes, what->method, count)};
    BENCH_OK(tenon_alloc(on->stream, "copy", TENON_F64, self.work.batch.inputs.count, &self.to));
    bench_row row = row_of(what->name, &self.work);
    row.baseline = (bench_side){"a device copy", run_copy, 16.0 * (double)self.to.count};
    row.target = bench_backend_is(on, "cuda") ? what->target : 0;
    bench_measure(&row);
    BENCH_OK(tenon_free(on->stream, self.to));
    fv_end(&self.work);
}

typedef struct openmp_work {
    fv_work work;
    void (*loop)(int64_t count, double ratio, const double *in, double *out, double *speeds);
    double *inputs, *outputs, *speeds;
} openmp_work;

static void run_openmp(void *context, int64_t repeats)
{
    const openmp_work *self = context;
    for (int64_t i = 0; i < repeats; ++i)
        self->loop(self->work.batch.patches.count, FV_RATIO, self->inputs, self->outputs,
                   self->speeds);
}

static void beside_openmp(const bench *on, const fv_row *what, int64_t count)
{
    openmp_work self = {.work = fv_begin(on, what->axes, what->method, count)};
    const tenon_fv_batch *batch = &self.work.batch;
    const size_t input_bytes = (size_t)batch->inputs.count * sizeof(double);
    char symbol[32];
    snprintf(symbol, sizeof symbol, "euler_%dd_%s", what->axes,
             what->method.layout == TENON_FV_AOS ? "aos" : "soa");
    bench_verify(bench_native(fv_openmp_source, symbol, &self.loop),
                 "cc cannot build the baseline");
    self.inputs = bench_allocate(input_bytes);
    self.outputs = bench_allocate((size_t)batch->outputs.count * sizeof(double));
    self.speeds = bench_allocate((size_t)count * sizeof(double));
    BENCH_OK(tenon_download(on->stream, self.inputs, batch->inputs, input_bytes));

    bench_row row = row_of(what->name, &self.work);
    row.baseline = (bench_side){.name = "an OpenMP loop, -O3 -march=native", .run = run_openmp};
    row.target = 2;
    bench_measure(&row);
    fv_verify(&self.work, count - 1, self.outputs + (count - 1) * self.work.info->output_values,
              self.speeds[count - 1]);
    free(self.inputs);
    free(self.outputs);
    free(self.speeds);
    fv_end(&self.work);
}

static const fv_row targeted[] = {
    {"fv.euler2d.soa", 2, {.layout = TENON_FV_SOA, .realisation = TENON_FV_PATCHWISE}, 0.85},
    {"fv.euler2d.aos", 2, {.layout = TENON_FV_AOS, .realisation = TENON_FV_PATCHWISE}, 0.75},
    {"fv.euler3d.soa", 3, {.layout = TENON_FV_SOA, .realisation = TENON_FV_PATCHWISE}, 0.6},
    {"fv.euler3d.aos", 3, {.layout = TENON_FV_AOS, .realisation = TENON_FV_PATCHWISE}, 0.6},
    {"fv.batched2d.soa", 2, {.layout = TENON_FV_SOA, .realisation = TENON_FV_BATCHED}, 0.7},
    {"fv.batched2d.aos", 2, {.layout = TENON_FV_AOS, .realisation = TENON_FV_BATCHED}, 0.7},
    {"fv.batched3d.soa", 3, {.layout = TENON_FV_SOA, .realisation = TENON_FV_BATCHED}, 0.7},
};

static void measure_targeted(const bench *on, const fv_row *what)
{
    const bool on_cpu = bench_backend_is(on, "cpu"), on_gpu = on->info->kind == TENON_DEVICE_GPU;
    const int64_t many = (on_gpu ? 100000 : 40000) / (what->axes == 3 ? 4 : 1);
    const int64_t count = bench_is_quick() ? QUICK_PATCHES : many;
    if (!on_cpu) {
        if (bench_wants(what->name, count))
            beside_copy(on, what, count);
    } else if (what->method.realisation == TENON_FV_PATCHWISE) {
        /* A batch that stays in the caches, and one that does not. */
        if (!bench_is_quick() && bench_wants(what->name, many / 50))
            beside_openmp(on, what, many / 50);
        if (bench_wants(what->name, count))
            beside_openmp(on, what, count);
    }
}

static const fv_row swept[] = {
    {"fv.sweep.patchwise", 2, {.layout = TENON_FV_SOA, .realisation = TENON_FV_PATCHWISE}, 0},
    {"fv.sweep.batched", 2, {.layout = TENON_FV_SOA, .realisation = TENON_FV_BATCHED}, 0},
    {"fv.sweep.taskgraph", 2, {.layout = TENON_FV_SOA, .realisation = TENON_FV_TASK_GRAPH}, 0},
};

static void measure_swept(const bench *on, const fv_row *what)
{
    for (int64_t count = 1; count <= (bench_is_quick() ? QUICK_PATCHES : 100000); count *= 10) {
        if (!bench_wants(what->name, count))
            continue;
        fv_work work = fv_begin(on, what->axes, what->method, count);
        const bench_row row = row_of(what->name, &work);
        fv_run(&work, 1);
        bench_measure(&row);
        fv_end(&work);
    }
}

typedef struct host_work {
    fv_work work;
    tenon_fv_host_patch *patches;
    int64_t count;
} host_work;

static void run_host(void *context, int64_t repeats)
{
    const host_work *self = context;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(tenon_fv_step_host(self->work.fv, self->work.method, self->patches, self->count));
}

static void measure_host(const bench *on, int64_t count)
{
    host_work self = {fv_begin(on, 2, swept[0].method, 0),
                      bench_allocate((size_t)count * sizeof *self.patches), count};
    const size_t in = (size_t)self.work.info->input_values * sizeof(double);
    const size_t out = (size_t)self.work.info->output_values * sizeof(double);
    for (int64_t p = 0; p < count; ++p) {
        double *input = bench_allocate(in);
        fv_make_input(&self.work, p, input);
        self.patches[p] = (tenon_fv_host_patch){
            fv_description(&self.work), input, bench_allocate(out), in, out, 0};
    }
    bench_measure(&(bench_row){.name = "fv.host",
                               .size = count,
                               .tenon = {.run = run_host, .bytes = (double)count * (in + out)},
                               .context = &self});
    for (int64_t p = 0; p < count; ++p) {
        fv_verify(&self.work, p, self.patches[p].output, self.patches[p].speed);
        free((void *)self.patches[p].input);
        free(self.patches[p].output);
    }
    free(self.patches);
    fv_end(&self.work);
}

BENCH_SUITE(fv)
{
    if (!on->info->has_fp64) {
        bench_skip("fv", "the device has no double");
        return;
    }
    for (size_t i = 0; i < sizeof targeted / sizeof *targeted; ++i)
        measure_targeted(on, &targeted[i]);
    for (size_t i = 0; i < sizeof swept / sizeof *swept; ++i)
        measure_swept(on, &swept[i]);
    const int64_t count = bench_is_quick() ? QUICK_PATCHES : 10000;
    if (bench_wants("fv.host", count))
        measure_host(on, count);
}
