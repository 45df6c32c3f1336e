/* axpy, scale, dot and norm at each size. Results go to the host on both sides. */
#include "vec.h"

#include <tenon/vec.h>

#include <complex.h>

enum {
    SEED_X = 1,
    SEED_Y = 2,
    LEAST_POWER = 10,
    MOST_POWER = 28
};

static const char *const names[BLAS_ROUTINES] = {"dot", "norm", "axpy", "scale"};

typedef struct work {
    const bench *on;
    const blas *baseline;
    tenon_buffer x, y;
    tenon_arg scalar; /* the factor, or the place of `result` */
    blas_scalar result;
    blas_call call;
} work;

static void run_tenon(void *context, int64_t repeats)
{
    const work *self = context;
    tenon_stream *stream = self->on->stream;
    const blas_routine routine = self->call.routine;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(routine == BLAS_DOT ? tenon_vec_dot(stream, self->x, self->y, self->scalar)
                 : routine == BLAS_NORM
                     ? tenon_vec_norm(stream, self->x, TENON_NORM_2, self->scalar)
                 : routine == BLAS_AXPY ? tenon_vec_axpy(stream, self->y, self->scalar, self->x)
                                        : tenon_vec_scale(stream, self->y, self->scalar));
    BENCH_OK(tenon_sync(stream));
}

static void run_baseline(void *context, int64_t repeats)
{
    work *self = context;
    for (int64_t i = 0; i < repeats; ++i)
        self->baseline->run(&self->call);
    self->baseline->wait();
}

static tenon_type result_type(blas_routine routine, tenon_type type)
{
    return routine != BLAS_NORM ? type : vec_is_double(type) ? TENON_F64 : TENON_F32;
}

/* The factors keep y near its first size, however often they are applied. */
static void choose_scalar(work *self)
{
    const blas_routine routine = self->call.routine;
    const tenon_type type = self->call.type;
    const double size = routine == BLAS_AXPY ? 0x1p-6 : 1;
    const double re = size * (type >= TENON_C64 ? 0.6 : -1);
    const double im = size * (type >= TENON_C64 ? 0.8 : 0);
    self->call.scalar = vec_is_double(type) ? (blas_scalar){.wide = {re, im}}
                                            : (blas_scalar){.narrow = {(float)re, (float)im}};
    self->scalar = routine >= BLAS_AXPY
                       ? tenon_arg_floating(type, re, im)
                       : tenon_arg_result(result_type(routine, type), &self->result);
}

static void verify_result(const work *self, const blas_scalar *result)
{
    const blas_call *call = &self->call;
    const double complex found = vec_value(result_type(call->routine, call->type), result);
    if (call->routine == BLAS_DOT)
        vec_verify_dot(call->type, call->count, SEED_X, SEED_Y, found);
    else
        vec_verify_dot(call->type, call->count, SEED_X, SEED_X, found * found);
}

static double complex last_of(const work *self, tenon_buffer vector, const void *twin)
{
    const size_t bytes = tenon_type_size(vector.type);
    blas_scalar value = {0};
    BENCH_OK(tenon_buffer_slice(vector, vector.count - 1, 1, &vector));
    if (twin)
        self->baseline->copy(&value, (const char *)twin + vector.offset_bytes, bytes);
    else
        BENCH_OK(tenon_download(self->on->stream, &value, vector, bytes));
    return vec_value(vector.type, &value);
}

/* One more run must take the last element where it belongs. */
static void verify_update(work *self, bool of_baseline)
{
    const blas_call *call = &self->call;
    const double complex alpha = vec_value(call->type, &call->scalar);
    const double complex x = last_of(self, self->x, NULL);
    const double complex y = last_of(self, self->y, of_baseline ? call->y : NULL);
    const double complex expected = call->routine == BLAS_AXPY ? alpha * x + y : alpha * y;
    (of_baseline ? run_baseline : run_tenon)(self, 1);
    const double complex found = last_of(self, self->y, of_baseline ? call->y : NULL);
    bench_verify(cabs(found - expected) <=
                     (vec_is_double(call->type) ? 1e-15 : 5e-7) * (cabs(y) + 1),
                 "%s gave %g, not %g", names[call->routine], creal(found), creal(expected));
}

static double target_of(const bench *on, blas_routine routine, int64_t count)
{
    if (on->info->kind == TENON_DEVICE_CPU)
        return count >= 1 << 14 ? 0.95 : 0;
    if (routine >= BLAS_AXPY || count != 1024)
        return 0.98;
    return routine == BLAS_DOT ? 2.3 : 1.8;
}

static void measure(const bench *on, blas_routine routine, int64_t count, vec_twin x, vec_twin y)
{
    static const int passes[BLAS_ROUTINES] = {2, 1, 3, 2};
    const tenon_type type = x.buffer.type;
    work self = {.on = on,
                 .baseline = vec_baseline(on),
                 .call = {routine, type, (int)count, x.baseline, y.baseline, {{0}}}};
    BENCH_OK(tenon_buffer_slice(x.buffer, 0, count, &self.x));
    BENCH_OK(tenon_buffer_slice(y.buffer, 0, count, &self.y));
    choose_scalar(&self);
    bench_row row = {.name = vec_row_name(names[routine], type), .size = count, .context = &self};
    row.tenon.run = run_tenon;
    row.tenon.bytes = passes[routine] * (double)count * (double)tenon_type_size(type);
    if (self.baseline) {
        row.baseline = (bench_side){.name = self.baseline->name, .run = run_baseline};
        row.target = target_of(on, routine, count);
    }
    bench_measure(&row);
    for (int side = 0; side < (self.baseline ? 2 : 1); ++side) {
        if (routine >= BLAS_AXPY)
            verify_update(&self, side);
        else
            verify_result(&self, side ? &self.call.scalar : &self.result);
    }
}

static bool wants(const bench *on, blas_routine routine, tenon_type type, int64_t count)
{
    return bench_wants(vec_row_name(names[routine], type), count) && vec_fits(on, 2, type, count);
}

void vec_measure_blas(const bench *on, tenon_type type)
{
    int64_t longest = 0;
    for (int power = LEAST_POWER; power <= MOST_POWER; ++power) {
        for (blas_routine routine = BLAS_DOT; routine < BLAS_ROUTINES; ++routine)
            longest = wants(on, routine, type, 1L << power) ? 1L << power : longest;
    }
    if (longest == 0)
        return;
    const vec_twin x = vec_twin_make(on, type, longest, SEED_X);
    const vec_twin y = vec_twin_make(on, type, longest, SEED_Y);
    /* The reductions come first, while y is as it was made. */
    for (blas_routine routine = BLAS_DOT; routine < BLAS_ROUTINES; ++routine) {
        for (int power = LEAST_POWER; power <= MOST_POWER; ++power) {
            if (wants(on, routine, type, 1L << power))
                measure(on, routine, 1L << power, x, y);
        }
    }
    vec_twin_free(on, x);
    vec_twin_free(on, y);
}
