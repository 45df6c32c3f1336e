/* Replaying a chain of small kernels, and how the cost of a graph grows with its size. */
#include "graph.h"

#include <malloc.h>
#include <stdio.h>

/* Steps that each take a slice of their own are independent. */
static tenon_graph *record(const axpy_work *work, int64_t steps, bool independent)
{
    tenon_stream *stream = work->on->stream;
    tenon_buffer x = work->x, y = work->y;
    tenon_graph *graph = NULL;
    BENCH_OK(tenon_graph_begin(stream));
    for (int64_t i = 0; i < steps; ++i) {
        if (independent) {
            BENCH_OK(tenon_buffer_slice(work->x, i, 1, &x));
            BENCH_OK(tenon_buffer_slice(work->y, i, 1, &y));
        }
        BENCH_OK(
            TENON_LAUNCH(stream, work->kernel, tenon_items(y.count), y.count, AXPY_FACTOR, x, y));
    }
    BENCH_OK(tenon_graph_end(stream, &graph));
    return graph;
}

chain_work chain_begin(const bench *on, int64_t steps)
{
    chain_work work = {.axpy = axpy_begin(on, CHAIN_ITEMS)};
    work.graph = record(&work.axpy, steps, false);
    return work;
}

static void run_replays(void *context, int64_t repeats)
{
    chain_work *self = context;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(tenon_graph_replay(self->axpy.on->stream, self->graph));
    BENCH_OK(tenon_sync(self->axpy.on->stream));
    self->axpy.runs += repeats * (int64_t)tenon_graph_describe(self->graph)->steps;
}

bench_row chain_row(chain_work *work, const char *name)
{
    const uint64_t steps = tenon_graph_describe(work->graph)->steps;
    return (bench_row){.name = name,
                       .size = (int64_t)steps,
                       .tenon.run = run_replays,
                       .context = work,
                       .operations = (double)steps};
}

void chain_end(chain_work *work)
{
    BENCH_OK(tenon_graph_destroy(work->graph));
    axpy_end(&work->axpy);
}

static void run_launches(void *context, int64_t repeats)
{
    axpy_run(context, repeats * CHAIN_STEPS);
}

static void chain_beside_launches(const bench *on)
{
    if (!bench_wants("graph.launches", CHAIN_STEPS))
        return;
    chain_work work = chain_begin(on, CHAIN_STEPS);
    bench_row row = chain_row(&work, "graph.launches");
    row.baseline = (bench_side){.name = "tenon_launch", .run = run_launches};
    bench_measure(&row);
    chain_end(&work);
}

static void measure_replay(const bench *on, int64_t steps)
{
    if (!bench_wants("graph.replay", steps))
        return;
    chain_work work = chain_begin(on, steps);
    const bench_row row = chain_row(&work, "graph.replay");
    bench_measure(&row);
    chain_end(&work);
}

typedef struct record_work {
    axpy_work axpy;
    int64_t steps;
    bool independent;
} record_work;

static void run_recordings(void *context, int64_t repeats)
{
    const record_work *self = context;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(tenon_graph_destroy(record(&self->axpy, self->steps, self->independent)));
}

static double heap_bytes(void)
{
#if __GLIBC_PREREQ(2, 33)
    const struct mallinfo2 heap = mallinfo2();
#else
    const struct mallinfo heap = mallinfo();
#endif
    return (double)heap.uordblks + (double)heap.hblkhd;
}

static void measure_recording(const bench *on, const char *name, int64_t steps, bool independent)
{
    if (!bench_wants(name, steps))
        return;
    record_work work = {axpy_begin(on, independent ? steps : 1), steps, independent};
    const bench_row row = {.name = name,
                           .size = steps,
                           .tenon.run = run_recordings,
                           .context = &work,
                           .operations = (double)steps};
    bench_measure(&row);

    const double before = heap_bytes();
    tenon_graph *graph = record(&work.axpy, steps, independent);
    fprintf(stderr, "%s: %.0f bytes of host memory for each of %lld steps\n", name,
            (heap_bytes() - before) / (double)steps, (long long)steps);
    BENCH_OK(tenon_graph_replay(on->stream, graph));
    BENCH_OK(tenon_graph_destroy(graph));
    work.axpy.runs = independent ? 1 : steps;
    axpy_end(&work.axpy);
}

BENCH_SUITE(graph)
{
    void (*chain)(const bench *) = chain_beside_launches;
#ifdef BENCH_CUDA
    chain = bench_backend_is(on, "cuda") ? chain_beside_cuda : chain;
#endif
    chain(on);
    const int64_t usual = bench_is_quick() ? 20 : 10000;
    for (int64_t steps = usual; steps <= 10 * usual; steps *= 10) {
        measure_replay(on, steps);
        measure_recording(on, "graph.record.chain", steps, false);
        measure_recording(on, "graph.record.wide", steps, true);
    }
}
