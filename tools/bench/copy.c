/* Strided and permuting copies on the device, beside a plain copy of as many bytes. */
#include "bench.h"

enum {
    RANK = 5,
    PROBES = 64,
    SEED = 5
};

/* Both arrays have `extent`, and the copy leaves out `ghosts` cells at each end of the last three
 * axes. Orders list the axes from the fastest: a C or PyTorch array has 4, 3, 2, 1, 0. */
static const struct shape {
    const char *name;
    int32_t from[RANK], to[RANK];
    int64_t ghosts;
    double target;
} shapes[] = {
    {"copy.permute.first-to-last", {4, 3, 2, 1, 0}, {0, 4, 3, 2, 1}, 0, 0.8},
    {"copy.permute.swap-ends", {4, 3, 2, 1, 0}, {0, 3, 2, 1, 4}, 0, 0.8},
    {"copy.permute.fortran.first-to-last", {0, 1, 2, 3, 4}, {1, 2, 3, 4, 0}, 0, 0.8},
    {"copy.permute.fortran.swap-ends", {0, 1, 2, 3, 4}, {4, 1, 2, 3, 0}, 0, 0.8},
    {"copy.fields-apart", {1, 2, 3, 4, 0}, {2, 3, 4, 0, 1}, 0, 0},
    {"copy.interior", {4, 3, 2, 1, 0}, {4, 3, 2, 1, 0}, 3, 0},
};

typedef struct copy_work {
    tenon_stream *stream;
    tenon_buffer to, from, plain_to, plain_from;
    tn_layout to_layout, from_layout;
} copy_work;

static void run_strided(void *context, int64_t repeats)
{
    const copy_work *w = context;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(tenon_array_copy(w->stream, w->to, &w->to_layout, w->from, &w->from_layout));
    BENCH_OK(tenon_sync(w->stream));
}

static void run_plain(void *context, int64_t repeats)
{
    const copy_work *w = context;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(tenon_copy(w->stream, w->plain_to, w->plain_from));
    BENCH_OK(tenon_sync(w->stream));
}

static void verify(const bench *on, copy_work *work, const char *name)
{
    const tn_layout *box = &work->to_layout;
    run_strided(work, 1);
    for (int64_t probe = 0; probe < PROBES; ++probe) {
        int64_t i[RANK];
        for (int d = 0; d < RANK; ++d)
            i[d] = box->lower[d] +
                   (int64_t)((bench_random(d, probe) + 1) / 2 * (double)box->extent[d]);
        bench_verify(bench_read(on, work->to, tn_at(*box, i[0], i[1], i[2], i[3], i[4])) ==
                         bench_random(SEED, tn_at(work->from_layout, i[0], i[1], i[2], i[3], i[4])),
                     "%s misplaces an element", name);
    }
}

static void measure(const bench *on, copy_work *work, const struct shape *shape,
                    const int64_t extent[RANK])
{
    const int64_t lower[RANK] = {0, 0, shape->ghosts, shape->ghosts, shape->ghosts};
    int64_t inner[RANK];
    int64_t count = 1;
    for (int d = 0; d < RANK; ++d)
        count *= inner[d] = extent[d] - 2 * lower[d];
    BENCH_OK(tenon_layout_make(RANK, NULL, extent, shape->to, &work->to_layout));
    BENCH_OK(tenon_layout_make(RANK, NULL, extent, shape->from, &work->from_layout));
    BENCH_OK(tenon_layout_box(&work->to_layout, lower, inner, &work->to_layout));
    BENCH_OK(tenon_layout_box(&work->from_layout, lower, inner, &work->from_layout));
    BENCH_OK(tenon_buffer_slice(work->to, 0, count, &work->plain_to));
    BENCH_OK(tenon_buffer_slice(work->from, 0, count, &work->plain_from));
    bench_measure(&(bench_row){.name = shape->name,
                               .size = work->from.count,
                               .tenon = {.run = run_strided, .bytes = 16 * (double)count},
                               .baseline = {.name = "tenon_copy", .run = run_plain},
                               .context = work,
                               .target = on->info->kind == TENON_DEVICE_GPU ? shape->target : 0});
    BENCH_OK(tenon_fill(on->stream, work->to, TENON_ARG(2)));
    verify(on, work, shape->name);
}

BENCH_SUITE(copy)
{
    const int64_t side = bench_is_quick() ? 8 : 38, blocks = bench_is_quick() ? 16 : 256;
    const int64_t extent[RANK] = {blocks, 5, side, side, side};
    const int64_t count = blocks * 5 * side * side * side;
    copy_work work = {.stream = on->stream};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; ++i) {
        if (!bench_wants(shapes[i].name, count))
            continue;
        if (!work.from.allocation) {
            work.from = bench_random_buffer(on, "from", TENON_F64, count, SEED);
            BENCH_OK(
                tenon_alloc_filled(on->stream, "to", TENON_F64, count, TENON_ARG(2), &work.to));
        }
        measure(on, &work, &shapes[i], extent);
    }
    BENCH_OK(tenon_free(on->stream, work.to));
    BENCH_OK(tenon_free(on->stream, work.from));
}
