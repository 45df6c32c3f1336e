/* The sparse product beside cuSPARSE or a plain OpenMP loop, with 32-bit indices. A row's size is
 * the number of entries, roughly. Both sides read the very same values and x. */
#include "sparse.h"

#include "vec.h"

#include <tenon/sparse.h>

#include <complex.h>
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEED_VALUES = 1,
    SEED_X = 2,
    LEAST_POWER = 10,
    MOST_POWER = 28,
    /* The rows of a kind: one for each type, and the transposed product in double. */
    CASES = 5,
    PERIOD =
        100003,   /* after which random elements repeat, so that huge buffers are quick to make */
    CHECKED = 512 /* about how many elements of a result are verified */
};

/* ---- The baseline on a CPU ---- */

BENCH_SOURCE(loop_source, "sparse.c");

typedef void plain_loop(int32_t rows, const void *offsets, const void *indices, const void *values,
                        const void *x, void *y);

static void *loops;
static plain_loop *loop;
static sparse_call loop_call;

static const char *const suffixes[] = {"f32", "f64", "c64", "c128"};

static void prepare_loop(const sparse_call *call)
{
    char name[32];
    snprintf(name, sizeof name, "product_%s", suffixes[call->type - TENON_F32]);
    void *address = dlsym(loops, name);
    bench_verify(address != NULL, "the baseline lacks %s", name);
    memcpy(&loop, &address, sizeof address);
    loop_call = *call;
}

static void run_loop(int64_t repeats)
{
    const sparse_call call = loop_call;
    for (int64_t i = 0; i < repeats; ++i)
        loop(call.rows, call.offsets, call.indices, call.values, call.x, call.y);
}

static const sparse_baseline *open_baseline(const bench *on)
{
    static const char *const command[] = {"cc", "-O3", "-march=native", "-fopenmp", "-fPIC", NULL};
    static const sparse_baseline openmp = {"an OpenMP loop", false,    1,
                                           prepare_loop,     run_loop, NULL};
#ifdef BENCH_CUDA
    if (bench_backend_is(on, "cuda"))
        return sparse_cusparse(on);
#endif
    if (!bench_backend_is(on, "cpu"))
        return NULL;
    loops = bench_build(command, (bench_file[]){{"sparse.c", loop_source}, {0}});
    if (!loops)
        bench_skip("sparse's baseline", "cc cannot build it");
    return loops ? &openmp : NULL;
}

/* ---- One row ---- */

typedef struct work {
    const bench *on;
    const sparse_baseline *baseline;
    bool has_looked; /* for the baseline */
    sparse_pattern pattern;
    tenon_buffer offsets, indices;
    tenon_sparse_plan plan;
    bool is_transposed;
    tenon_buffer values, x, y;
} work;

static void run_tenon(void *context, int64_t repeats)
{
    const work *self = context;
    const tenon_sparse_form form =
        self->is_transposed ? TENON_SPARSE_TRANSPOSED : TENON_SPARSE_PLAIN;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(tenon_sparse_multiply(self->on->stream, &self->plan, form, self->y, TENON_ARG(1),
                                       self->values, self->x, TENON_ARG(0)));
    BENCH_OK(tenon_sync(self->on->stream));
}

static void run_baseline(void *context, int64_t repeats)
{
    const work *self = context;
    self->baseline->run(repeats);
}

static tenon_buffer repeating_buffer(const bench *on, const char *label, tenon_type type,
                                     int64_t count, uint64_t seed)
{
    const tenon_buffer period =
        bench_random_buffer(on, label, type, count < PERIOD ? count : PERIOD, seed);
    tenon_buffer whole, to, from;
    BENCH_OK(tenon_alloc_filled(on->stream, label, type, count, TENON_ARG(0), &whole));
    for (int64_t done = 0; done < count; done += PERIOD) {
        BENCH_OK(
            tenon_buffer_slice(whole, done, count - done < PERIOD ? count - done : PERIOD, &to));
        BENCH_OK(tenon_buffer_slice(period, 0, to.count, &from));
        BENCH_OK(tenon_copy(on->stream, to, from));
    }
    BENCH_OK(tenon_free(on->stream, period));
    return whole;
}

static double complex repeating_element(tenon_type type, uint64_t seed, int64_t index)
{
    const int64_t parts = type >= TENON_C64 ? 2 : 1, first = index % PERIOD * parts;
    return bench_random(seed, first) + (parts == 2 ? I * bench_random(seed, first + 1) : 0);
}

/* Elements 0, 2^shift, 2 * 2^shift, ... of the product, with the sum of each one's squared terms.
 */
typedef struct reference {
    int shift;
    double complex sums[2 * CHECKED];
    double squares[2 * CHECKED];
} reference;

static void compute_reference(const work *self, reference *to)
{
    const sparse_pattern *it = &self->pattern;
    const tenon_type type = self->y.type;
    memset(to, 0, sizeof *to);
    while (it->rows >> to->shift >= 2 * CHECKED)
        ++to->shift;
    const int32_t step = 1 << to->shift;
    for (int32_t row = 0; row < it->rows; row += self->is_transposed ? 1 : step) {
        for (int32_t k = it->offsets[row]; k < it->offsets[row + 1]; ++k) {
            const int32_t out = self->is_transposed ? it->indices[k] : row;
            const int32_t in = self->is_transposed ? row : it->indices[k];
            if (out & (step - 1))
                continue;
            const double complex term =
                repeating_element(type, SEED_VALUES, k) * repeating_element(type, SEED_X, in);
            to->sums[out >> to->shift] += term;
            to->squares[out >> to->shift] += creal(term * conj(term));
        }
    }
}

static void verify(const work *self, const reference *expected, tenon_buffer y, const char *name)
{
    const size_t element_bytes = tenon_type_size(y.type);
    char *host = bench_allocate((size_t)y.count * element_bytes);
    BENCH_OK(tenon_download(self->on->stream, host, y, (size_t)y.count * element_bytes));
    for (int64_t i = 0; i << expected->shift < y.count; ++i) {
        blas_scalar found = {0};
        memcpy(&found, host + (size_t)(i << expected->shift) * element_bytes, element_bytes);
        const double error = cabs(vec_value(y.type, &found) - expected->sums[i]);
        /* A plain loop over floats is this far out on the longest rows. */
        const double tolerance = vec_is_double(y.type) ? 1e-10 : 1e-2;
        bench_verify(error <= tolerance * sqrt(expected->squares[i]),
                     "%s: element %lld is out by %g", name, (long long)i << expected->shift, error);
    }
    free(host);
}

static void *address_of(const work *self, tenon_buffer buffer)
{
    void *address = NULL;
    BENCH_OK(tenon_buffer_native(self->on->stream, buffer, &address, NULL));
    return address;
}

static void prepare_baseline(const work *self, tenon_buffer y)
{
    const sparse_call call = {y.type,
                              self->is_transposed,
                              self->pattern.rows,
                              self->pattern.entries,
                              address_of(self, self->offsets),
                              address_of(self, self->indices),
                              address_of(self, self->values),
                              address_of(self, self->x),
                              address_of(self, y)};
    BENCH_OK(tenon_sync(self->on->stream));
    self->baseline->prepare(&call);
}

static void measure(work *self, bench_row *row, tenon_type type)
{
    static reference expected;
    const bench *on = self->on;
    const int64_t rows = self->pattern.rows, entries = self->pattern.entries;
    const sparse_baseline *baseline = self->baseline;
    const bool compares = baseline && (baseline->can_transpose || !self->is_transposed);
    tenon_buffer other_y;
    self->values = repeating_buffer(on, "values", type, entries, SEED_VALUES);
    self->x = repeating_buffer(on, "x", type, rows, SEED_X);
    BENCH_OK(tenon_alloc_filled(on->stream, "y", type, rows, TENON_ARG(9), &self->y));
    BENCH_OK(
        tenon_alloc_filled(on->stream, "the baseline's y", type, rows, TENON_ARG(9), &other_y));

    /* The bytes are those of the CSR arrays and both vectors, whatever a plan saves. */
    row->context = self;
    row->tenon.run = run_tenon;
    row->tenon.bytes = (double)(entries + 2 * rows) * (double)tenon_type_size(type) +
                       (double)(entries + rows) * sizeof(int32_t);
    if (compares) {
        prepare_baseline(self, other_y);
        row->baseline = (bench_side){.name = baseline->name, .run = run_baseline};
        row->target = baseline->row_target;
    }
    bench_measure(row);
    compute_reference(self, &expected);
    verify(self, &expected, self->y, row->name);
    if (compares)
        verify(self, &expected, other_y, baseline->name);
    if (compares && baseline->release)
        baseline->release();
    const tenon_buffer used[] = {self->values, self->x, self->y, other_y};
    for (size_t i = 0; i < sizeof used / sizeof *used; ++i)
        BENCH_OK(tenon_free(on->stream, used[i]));
}

/* ---- The suite ---- */

static tenon_buffer upload_list(const bench *on, const char *label, const int32_t *list,
                                int64_t count)
{
    tenon_buffer buffer;
    BENCH_OK(tenon_alloc(on->stream, label, TENON_I32, count, &buffer));
    BENCH_OK(tenon_upload(on->stream, buffer, list, (size_t)count * sizeof *list));
    return buffer;
}

static void make_matrix(work *self, int kind, int64_t size, uint32_t flags)
{
    const bench *on = self->on;
    const sparse_pattern it = self->pattern = sparse_pattern_make(kind, size);
    self->offsets = upload_list(on, "offsets", it.offsets, it.rows + 1);
    self->indices = upload_list(on, "indices", it.indices, it.entries);
    BENCH_OK(tenon_sparse_plan_create(on->stream, it.rows, it.rows, self->offsets, self->indices,
                                      flags, &self->plan));
    if (!self->has_looked)
        self->baseline = open_baseline(on);
    self->has_looked = true;
}

static void free_matrix(work *self)
{
    BENCH_OK(tenon_sparse_plan_destroy(self->on->stream, &self->plan));
    BENCH_OK(tenon_free(self->on->stream, self->offsets));
    BENCH_OK(tenon_free(self->on->stream, self->indices));
    free(self->pattern.offsets);
    free(self->pattern.indices);
}

static tenon_type type_of_case(int which)
{
    return which < CASES - 1 ? TENON_F32 + (tenon_type)which : TENON_F64;
}

static void measure_kind(work *self, int kind, int64_t size, bench_mean *mean)
{
    char names[CASES][64];
    bool wanted[CASES], any = false;
    for (int which = 0; which < CASES; ++which) {
        const tenon_type type = type_of_case(which);
        snprintf(names[which], sizeof names[which], "sparse.%s.%s.%s",
                 which < CASES - 1 ? "product" : "transposed", sparse_kind_name(kind),
                 suffixes[type - TENON_F32]);
        wanted[which] = bench_wants(names[which], size) && vec_fits(self->on, 3, type, size) &&
                        (self->on->info->has_fp64 || !vec_is_double(type));
        any = any || wanted[which];
    }
    if (!any)
        return;
    make_matrix(self, kind, size, wanted[CASES - 1] ? TENON_SPARSE_WITH_TRANSPOSE : 0);
    for (int which = 0; which < CASES; ++which) {
        self->is_transposed = which == CASES - 1;
        bench_row row = {
            .name = names[which], .size = size, .mean = self->is_transposed ? NULL : mean};
        if (wanted[which])
            measure(self, &row, type_of_case(which));
    }
    free_matrix(self);
}

BENCH_SUITE(sparse)
{
    work self = {.on = on};
    for (int power = LEAST_POWER; power <= MOST_POWER; power += 3) {
        bench_mean mean = {0};
        char name[64];
        for (int kind = 0; kind < SPARSE_KINDS; ++kind)
            measure_kind(&self, kind, (int64_t)1 << power, &mean);
        snprintf(name, sizeof name, "sparse.product.mean.2^%d", power);
        if (mean.rows >= SPARSE_KINDS && bench_wants(name, (int64_t)1 << power))
            bench_report_mean(&mean, name, self.baseline ? self.baseline->name : "", 1);
    }
}
