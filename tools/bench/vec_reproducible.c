/* The reproducible mode beside the fast one. */
#include "vec.h"

#include <tenon/vec.h>

#include <complex.h>
#include <math.h>

typedef enum reduction {
    SUM,
    DOT,
    NORM,
    REDUCTIONS
} reduction;

static const char *const names[] = {"reproducible.sum", "reproducible.dot", "reproducible.norm"};

typedef struct work {
    const bench *on;
    reduction which;
    vec_twin x, y;
    tenon_type result_type;
    blas_scalar results[2]; /* by mode */
} work;

static void run_in_mode(work *self, tenon_vec_mode mode, int64_t repeats)
{
    tenon_stream *stream = self->on->stream;
    const tenon_buffer x = self->x.buffer;
    const tenon_arg result = tenon_arg_result(self->result_type, &self->results[mode]);
    BENCH_OK(tenon_vec_set_mode(self->on->device, mode));
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(self->which == SUM   ? tenon_vec_sum(stream, x, result)
                 : self->which == DOT ? tenon_vec_dot(stream, x, self->y.buffer, result)
                                      : tenon_vec_norm(stream, x, TENON_NORM_2, result));
    BENCH_OK(tenon_vec_set_mode(self->on->device, TENON_VEC_FAST));
}

static void run_reproducible(void *context, int64_t repeats)
{
    run_in_mode(context, TENON_VEC_REPRODUCIBLE, repeats);
}

static void run_fast(void *context, int64_t repeats)
{
    run_in_mode(context, TENON_VEC_FAST, repeats);
}

static void measure(work *self)
{
    const tenon_buffer x = self->x.buffer;
    const bool is_double = vec_is_double(x.type);
    self->result_type = self->which != NORM ? x.type : is_double ? TENON_F64 : TENON_F32;
    const double bytes = (double)x.count * (double)tenon_type_size(x.type);
    bench_measure(&(bench_row){
        .name = vec_row_name(names[self->which], x.type),
        .size = x.count,
        .tenon = {.run = run_reproducible, .bytes = self->which == DOT ? 2 * bytes : bytes},
        .baseline = {.name = "the fast mode", .run = run_fast},
        .context = self,
        .target = self->on->info->kind == TENON_DEVICE_GPU ? 1 / 1.5 : 0});
    const double complex fast = vec_value(self->result_type, &self->results[TENON_VEC_FAST]);
    const double complex other =
        vec_value(self->result_type, &self->results[TENON_VEC_REPRODUCIBLE]);
    bench_verify(cabs(other - fast) <= (is_double ? 1e-10 : 1e-3) * cabs(fast),
                 "%s gave %g, and the fast mode %g", names[self->which], creal(other), creal(fast));
}

void vec_measure_reproducible(const bench *on, tenon_type type)
{
    const int64_t count = bench_is_quick() ? 1 << 16 : 1 << 26;
    work self = {.on = on};
    for (self.which = SUM; self.which < REDUCTIONS; ++self.which) {
        if (!bench_wants(vec_row_name(names[self.which], type), count) ||
            !vec_fits(on, 2, type, count))
            continue;
        if (!self.x.buffer.allocation) {
            self.x = vec_twin_make(on, type, count, 1);
            self.y = vec_twin_make(on, type, count, 2);
        }
        measure(&self);
    }
    vec_twin_free(on, self.x);
    vec_twin_free(on, self.y);
}
