/* The time for each buffer, each kernel and each statement of a source at ten times the usual
 * number, beside the usual one. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Work that grew with the square of the number would give 0.1; caches account for the rest. */
#define IN_PROPORTION 0.5

enum {
    NAME_BYTES = 32
};

typedef struct scale_work {
    const bench *on;
    int64_t usual;
    void (*run)(const struct scale_work *self, int64_t count);
    tenon_buffer *buffers;
    char *sources[2]; /* of the usual module and the large one */
} scale_work;

static void run_large(void *context, int64_t repeats)
{
    const scale_work *self = context;
    for (int64_t i = 0; i < repeats; ++i)
        self->run(self, 10 * self->usual);
}

static void run_usual(void *context, int64_t repeats)
{
    const scale_work *self = context;
    for (int64_t i = 0; i < 10 * repeats; ++i)
        self->run(self, self->usual);
}

static void measure(const char *name, scale_work *work)
{
    bench_measure(&(bench_row){.name = name,
                               .size = 10 * work->usual,
                               .tenon.run = run_large,
                               .baseline = {.name = "a tenth as many", .run = run_usual},
                               .context = work,
                               .operations = 10 * (double)work->usual,
                               .target = IN_PROPORTION});
}

static void hold_buffers(const scale_work *self, int64_t count)
{
    tenon_pool_totals totals;
    for (int64_t i = 0; i < count; ++i)
        BENCH_OK(
            tenon_alloc(self->on->stream, "patch", TENON_U8, 256 + i % 1024, &self->buffers[i]));
    BENCH_OK(tenon_pool_describe(self->on->device, &totals));
    bench_verify(totals.live_buffers >= (uint64_t)count, "the pool has lost count of its buffers");
    for (int64_t i = 0; i < count; ++i)
        BENCH_OK(tenon_free(self->on->stream, self->buffers[i]));
}

static void measure_buffers(const bench *on, int64_t usual)
{
    if (!bench_wants("scale.buffers", 10 * usual))
        return;
    scale_work work = {.on = on, .usual = usual, .run = hold_buffers};
    work.buffers = bench_allocate(10 * (size_t)usual * sizeof *work.buffers);
    measure("scale.buffers", &work);
    free(work.buffers);
    BENCH_OK(tenon_pool_trim(on->device));
}

/* The caller frees it. */
static char *source_of(void (*write)(FILE *to, int64_t count), int64_t count)
{
    char *source = NULL;
    size_t size = 0;
    FILE *to = open_memstream(&source, &size);
    bench_verify(to, "the host is out of memory");
    fputs("#include <tenon/kernel.h>\n", to);
    write(to, count);
    bench_verify(fclose(to) == 0, "the host is out of memory");
    return source;
}

static void measure_sources(const char *name, scale_work work, void (*write)(FILE *, int64_t))
{
    work.sources[0] = source_of(write, work.usual);
    work.sources[1] = source_of(write, 10 * work.usual);
    measure(name, &work);
    free(work.sources[0]);
    free(work.sources[1]);
}

static void write_kernels(FILE *to, int64_t kernels)
{
    for (int i = 0; i < kernels; ++i)
        fprintf(to, "TN_KERNEL(k%d, (TN_GLOBAL double *x)) { TN_FOR(i, 1) x[i] = %d; }\n", i, i);
}

/* The warm-up compiles, so what is timed is loading from the cache and finding every kernel. */
static void load_kernels(const scale_work *self, int64_t count)
{
    const bench *on = self->on;
    tenon_module *module;
    tenon_kernel *kernel = NULL;
    BENCH_OK(tenon_module_compile(on->device, self->sources[count > self->usual], NULL, &module));
    for (int i = 0; i < count; ++i) {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "k%d", i);
        BENCH_OK(tenon_kernel_get(module, name, &kernel));
    }
    BENCH_OK(TENON_LAUNCH(on->stream, kernel, tenon_items(1), self->buffers[0]));
    bench_verify(bench_read(on, self->buffers[0], 0) == (double)(count - 1), "another kernel ran");
    BENCH_OK(tenon_module_unload(module));
}

static void measure_kernels(const bench *on, int64_t usual)
{
    if (!bench_wants("scale.kernels", 10 * usual))
        return;
    tenon_buffer result;
    BENCH_OK(tenon_alloc(on->stream, "result", TENON_F64, 1, &result));
    measure_sources("scale.kernels", (scale_work){on, usual, load_kernels, &result, {0}},
                    write_kernels);
    BENCH_OK(tenon_free(on->stream, result));
}

/* The kernel's last line is refused, so the source is read and checked, and no compiler sees it. */
static void write_statements(FILE *to, int64_t statements)
{
    fputs("#define RATE(k, x) sqrt((x) + (k))\n", to);
    for (int i = 0; i < statements; ++i)
        fprintf(to, "TN_FN float f%d(TN_GLOBAL const float *p) { return RATE(%d, *p); }\n", i, i);
    fputs("TN_KERNEL(k, (int64_t n, TN_GLOBAL const float *x, TN_GLOBAL float *y)) {\n"
          "float sum = 0; TN_FOR(i, n) {\n",
          to);
    for (int i = 0; i < statements; ++i)
        fprintf(to, "const float v%d = f%d(x + i); if (v%d > 1) sum += v%d;\n", i, i, i, i);
    fputs("y[i] = sum; } }\n", to);
}

static void check_source(const scale_work *self, int64_t count)
{
    tenon_module *module;
    const tenon_status status =
        tenon_module_compile(self->on->device, self->sources[count > self->usual], NULL, &module);
    bench_verify(status == TENON_ERROR_COMPILE && strstr(tenon_last_error(), "is carried"),
                 "the source was not refused");
}

BENCH_SUITE(scale)
{
    measure_buffers(on, bench_is_quick() ? 10 : 10000);
    measure_kernels(on, bench_is_quick() ? 1 : 100);
    const scale_work statements = {
        .on = on, .usual = bench_is_quick() ? 1 : 1000, .run = check_source};
    if (bench_wants("scale.source", 10 * statements.usual))
        measure_sources("scale.source", statements, write_statements);
}
