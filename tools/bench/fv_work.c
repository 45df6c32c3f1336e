#include "fv.h"

#include "baselines/fv.c" /* NOLINT(bugprone-suspicious-include): it is the reference too */

#include <stdlib.h>

/* Longer batches repeat this many patches. */
enum {
    DISTINCT_PATCHES = 1009,
    SAMPLES = 8
};

static plain_shape shape_of(const fv_work *work)
{
    return (plain_shape){work->info->dimensions, work->info->cells,
                         work->method.layout == TENON_FV_AOS};
}

tenon_fv_patch fv_description(const fv_work *work)
{
    return (tenon_fv_patch){.size = {1, 1, 1}, .time_step = FV_RATIO / work->info->cells};
}

void fv_make_input(const fv_work *work, int64_t patch, double *input)
{
    const int64_t values = work->info->input_values, variables = work->info->unknowns;
    for (int64_t i = 0; i < values; ++i) {
        const int64_t variable = shape_of(work).is_aos ? i % variables : i / (values / variables);
        const double mean = variable == 0 ? 1.5 : variable == variables - 1 ? 3.5 : 0;
        input[i] = mean + bench_random((uint64_t)(patch % DISTINCT_PATCHES), i) / 2;
    }
}

static tenon_buffer slice(tenon_buffer buffer, int64_t first, int64_t count)
{
    tenon_buffer part;
    BENCH_OK(tenon_buffer_slice(buffer, first, count, &part));
    return part;
}

static void fill_inputs(const fv_work *work, int64_t count)
{
    const int64_t values = work->info->input_values;
    const int64_t period = (count < DISTINCT_PATCHES ? count : DISTINCT_PATCHES) * values;
    const tenon_buffer all = work->batch.inputs;
    tenon_stream *stream = work->on->stream;
    double *host = bench_allocate((size_t)period * sizeof *host);
    for (int64_t patch = 0; patch * values < period; ++patch)
        fv_make_input(work, patch, host + patch * values);
    BENCH_OK(tenon_upload(stream, slice(all, 0, period), host, (size_t)period * sizeof *host));
    for (int64_t first = period; first < all.count; first += period) {
        const int64_t length = all.count - first < period ? all.count - first : period;
        BENCH_OK(tenon_copy(stream, slice(all, first, length), slice(all, 0, length)));
    }
    free(host);
}

fv_work fv_begin(const bench *on, int axes, tenon_fv_method method, int64_t count)
{
    fv_work work = {.on = on, .method = method};
    BENCH_OK(tenon_fv_create(on->device, NULL, axes == 2 ? "euler_2d" : "euler_3d", &work.fv));
    const tenon_fv_info *info = work.info = tenon_fv_describe(work.fv);
    const tenon_fv_patch description = fv_description(&work);
    tenon_fv_batch *batch = &work.batch;
    BENCH_OK(tenon_alloc_filled(on->stream, "patches", info->patch_type, count,
                                TENON_STRUCT_ARG(tenon_fv_patch, &description), &batch->patches));
    BENCH_OK(tenon_alloc_filled(on->stream, "inputs", TENON_F64, count * info->input_values,
                                TENON_ARG(0), &batch->inputs));
    BENCH_OK(tenon_alloc_filled(on->stream, "outputs", TENON_F64, count * info->output_values,
                                TENON_ARG(NAN), &batch->outputs));
    BENCH_OK(
        tenon_alloc_filled(on->stream, "speeds", TENON_F64, count, TENON_ARG(NAN), &batch->speeds));
    fill_inputs(&work, count);
    return work;
}

void fv_run(void *work, int64_t repeats)
{
    const fv_work *self = work;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(tenon_fv_step(self->on->stream, self->fv, self->method, &self->batch));
    BENCH_OK(tenon_sync(self->on->stream));
}

void fv_verify(const fv_work *work, int64_t patch, const double *output, double speed)
{
    double *input = bench_allocate((size_t)work->info->input_values * sizeof *input);
    double *expected = bench_allocate((size_t)work->info->output_values * sizeof *expected);
    fv_make_input(work, patch, input);
    bool right = fabs(speed - plain_patch(shape_of(work), FV_RATIO, input, expected)) < 1e-13;
    for (int64_t i = 0; i < work->info->output_values; ++i)
        right = right && fabs(output[i] - expected[i]) < 1e-13;
    bench_verify(right, "patch %lld differs from the plain loop's", (long long)patch);
    free(input);
    free(expected);
}

void fv_end(fv_work *work)
{
    const tenon_fv_batch *batch = &work->batch;
    const int64_t values = work->info->output_values, count = batch->patches.count;
    tenon_stream *stream = work->on->stream;
    double *output = bench_allocate((size_t)values * sizeof *output);
    for (int64_t sample = 0; sample <= SAMPLES && count > 0; ++sample) {
        const int64_t patch = (count - 1) * sample / SAMPLES;
        BENCH_OK(tenon_download(stream, output, slice(batch->outputs, patch * values, values),
                                (size_t)values * sizeof *output));
        fv_verify(work, patch, output, bench_read(work->on, batch->speeds, patch));
    }
    free(output);
    BENCH_OK(tenon_fv_destroy(work->fv));
    BENCH_OK(tenon_free(stream, batch->patches));
    BENCH_OK(tenon_free(stream, batch->inputs));
    BENCH_OK(tenon_free(stream, batch->outputs));
    BENCH_OK(tenon_free(stream, batch->speeds));
}
