/* An iteration of the CG example's graph, beside the textbook loop on the vendor's BLAS. */
#include "vec.h"

#include "cg/cg.h"
#include "cg/laplacian.h"

#include <tenon/native.h>

#include <math.h>

/* Each repeat starts anew, so that neither side ever iterates on a residual of zero. */
enum {
    ITERATIONS = 100
};

typedef struct work {
    cg solver;
    tenon_graph *graph;
    vec_twin b;
    const blas *baseline;
    void *x, *r, *p, *q;
    tenon_buffer wrapped_p, wrapped_q; /* so that both sides run the very same stencil */
    double residual, baseline_residual;
} work;

static void run_graph(void *context, int64_t repeats)
{
    work *self = context;
    for (int64_t i = 0; i < repeats; ++i) {
        BENCH_OK(cg_start(&self->solver, self->b.buffer));
        for (int k = 0; k < ITERATIONS; k += CG_BATCH) {
            BENCH_OK(tenon_graph_replay(self->solver.stream, self->graph));
            BENCH_OK(cg_residual(&self->solver, &self->residual));
        }
    }
}

static double call(const work *self, blas_routine routine, double alpha, void *x, void *y)
{
    blas_call made = {routine, TENON_F64, (int)self->b.buffer.count, x, y, {.wide = {alpha}}};
    self->baseline->run(&made);
    return made.scalar.wide[0];
}

static void run_textbook(void *context, int64_t repeats)
{
    work *self = context;
    const size_t bytes = (size_t)self->b.buffer.count * sizeof(double);
    for (int64_t i = 0; i < repeats; ++i) {
        self->baseline->copy(self->r, self->b.baseline, bytes);
        self->baseline->copy(self->p, self->b.baseline, bytes);
        call(self, BLAS_SCALE, 0, NULL, self->x);
        double rho = call(self, BLAS_DOT, 0, self->r, self->r);
        for (int k = 0; k < ITERATIONS; ++k) {
            BENCH_OK(laplacian_apply(self->solver.context, self->baseline->stream, self->wrapped_q,
                                     self->wrapped_p));
            const double alpha = rho / call(self, BLAS_DOT, 0, self->p, self->q);
            call(self, BLAS_AXPY, alpha, self->p, self->x);
            call(self, BLAS_AXPY, -alpha, self->q, self->r);
            const double next_rho = call(self, BLAS_DOT, 0, self->r, self->r);
            call(self, BLAS_SCALE, next_rho / rho, NULL, self->p);
            call(self, BLAS_AXPY, 1, self->r, self->p);
            rho = next_rho;
        }
        self->baseline_residual = sqrt(rho);
    }
    self->baseline->wait();
}

static void measure_beside_textbook(work *self, bench_row *row, int side)
{
    tenon_stream *stream = self->baseline->stream;
    const size_t bytes = (size_t)self->b.buffer.count * sizeof(double);
    void **vectors[] = {&self->x, &self->r, &self->p, &self->q};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; ++i) {
        *vectors[i] = self->baseline->allocate(bytes);
        self->baseline->copy(*vectors[i], self->b.baseline, bytes);
    }
    BENCH_OK(tenon_buffer_wrap(stream, "p", TENON_F64, row->size, self->p, &self->wrapped_p));
    BENCH_OK(tenon_buffer_wrap(stream, "q", TENON_F64, row->size, self->q, &self->wrapped_q));
    BENCH_OK(tenon_sync(self->solver.stream));
    row->baseline = (bench_side){.name = "the textbook loop on cuBLAS", .run = run_textbook};
    row->target = side == 32 ? 3 : side == 256 ? 1.2 : 0;
    bench_measure(row);
    bench_verify(fabs(self->residual / self->baseline_residual - 1) < 1e-3,
                 "CG left a residual of %g, and the textbook loop %g", self->residual,
                 self->baseline_residual);
    BENCH_OK(tenon_free(stream, self->wrapped_p));
    BENCH_OK(tenon_free(stream, self->wrapped_q));
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; ++i)
        self->baseline->release(*vectors[i]);
}

void vec_measure_cg(const bench *on, int side)
{
    const int64_t count = (int64_t)side * side * side;
    if (!bench_wants("vec.cg", count) || !vec_fits(on, 5, TENON_F64, count))
        return;
    laplacian slab = {.nx = side, .ny = side, .nz = side, .hop = TENON_ARG(1.0)};
    work self = {.solver = {.stream = on->stream, .apply = laplacian_apply, .context = &slab},
                 .b = vec_twin_make(on, TENON_F64, count, 1),
                 .baseline = vec_baseline(on)};
    BENCH_OK(laplacian_prepare(on->stream, &slab));
    BENCH_OK(cg_allocate(&self.solver, TENON_F64, count));
    BENCH_OK(cg_record(&self.solver, &self.graph));

    bench_row row = {.name = "vec.cg", .size = count, .context = &self, .operations = ITERATIONS};
    row.tenon.run = run_graph;
    if (self.baseline && self.baseline->stream)
        measure_beside_textbook(&self, &row, side);
    else
        bench_measure(&row);
    bench_verify(self.residual < 0.1 * sqrt((double)count), "CG left a residual of %g",
                 self.residual);
    BENCH_OK(tenon_graph_destroy(self.graph));
    BENCH_OK(cg_free(&self.solver));
    BENCH_OK(tenon_free(on->stream, slab.below));
    BENCH_OK(tenon_free(on->stream, slab.above));
    vec_twin_free(on, self.b);
}
