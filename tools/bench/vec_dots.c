/* Eight dots against one vector, beside eight calls of the vendor's dot. */
#include "vec.h"

#include <tenon/vec.h>

enum {
    DOTS = 8
};

typedef struct work {
    const bench *on;
    vec_twin vectors[DOTS + 1]; /* each has its index as its seed; the last is the common one */
    char results[DOTS * sizeof(blas_scalar)];
    blas_call calls[DOTS];
} work;

static void run_tenon(void *context, int64_t repeats)
{
    work *self = context;
    const tenon_buffer y = self->vectors[DOTS].buffer;
    tenon_buffer xs[DOTS];
    for (int k = 0; k < DOTS; ++k)
        xs[k] = self->vectors[k].buffer;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(
            tenon_vec_dots(self->on->stream, DOTS, xs, y, tenon_arg_result(y.type, self->results)));
}

static void run_baseline(void *context, int64_t repeats)
{
    work *self = context;
    const blas *baseline = vec_baseline(self->on);
    for (int64_t i = 0; i < repeats * DOTS; ++i)
        baseline->run(&self->calls[i % DOTS]);
}

void vec_measure_dots(const bench *on, tenon_type type)
{
    const int64_t count = bench_is_quick() ? 1 << 16 : 1 << 26;
    bench_row row = {.name = vec_row_name("eight-dots", type), .size = count};
    if (!bench_wants(row.name, count) || !vec_fits(on, DOTS + 1, type, count))
        return;
    const blas *baseline = vec_baseline(on);
    work self = {.on = on};
    for (int k = DOTS; k >= 0; --k)
        self.vectors[k] = vec_twin_make(on, type, count, (uint64_t)k);
    for (int k = 0; k < DOTS; ++k)
        self.calls[k] = (blas_call){
            BLAS_DOT, type, (int)count, self.vectors[k].baseline, self.vectors[DOTS].baseline,
            {{0}}};
    row.context = &self;
    row.tenon.run = run_tenon;
    row.tenon.bytes = (DOTS + 1) * (double)count * (double)tenon_type_size(type);
    if (baseline)
        row.baseline = (bench_side){.name = baseline->name, .run = run_baseline};
    row.target = baseline && on->info->kind == TENON_DEVICE_GPU ? 1.6 : 0;
    bench_measure(&row);

    for (int k = 0; k < DOTS; ++k) {
        blas_scalar found = {0};
        memcpy(&found, self.results + k * tenon_type_size(type), tenon_type_size(type));
        vec_verify_dot(type, count, (uint64_t)k, DOTS, vec_value(type, &found));
        if (baseline)
            vec_verify_dot(type, count, (uint64_t)k, DOTS, vec_value(type, &self.calls[k].scalar));
    }
    for (int k = 0; k <= DOTS; ++k)
        vec_twin_free(on, self.vectors[k]);
}
