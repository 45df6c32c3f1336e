/* The time for each buffer and each kernel at ten times the usual number, beside the usual one. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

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

static char *source_of(int64_t kernels)
{
    char *source = NULL;
    size_t size = 0;
    FILE *to = open_memstream(&source, &size);
    bench_verify(to, "the host is out of memory");
    fputs("#include <tenon/kernel.h>\n", to);
    for (int i = 0; i < kernels; ++i)
        fprintf(to, "TN_KERNEL(k%d, (TN_GLOBAL double *x)) { TN_FOR(i, 1) x[i] = %d; }\n", i, i);
    bench_verify(fclose(to) == 0, "the host is out of memory");
    return source;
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
    scale_work work = {on, usual, load_kernels, &result, {source_of(usual), source_of(10 * usual)}};
    measure("scale.kernels", &work);
    free(work.sources[0]);
    free(work.sources[1]);
    BENCH_OK(tenon_free(on->stream, result));
}

BENCH_SUITE(scale)
{
    measure_buffers(on, bench_is_quick() ? 10 : 10000);
    measure_kernels(on, bench_is_quick() ? 1 : 100);
}
