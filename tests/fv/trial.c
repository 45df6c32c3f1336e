#include "trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    GUARD = 3, /* odd, so that no slice is aligned beyond its type */
    MARK = -777
};

/* These fail only where nothing else could work. */
#define MUST(call) ((call) == TENON_OK ? (void)0 : give_up(#call))

static _Noreturn void give_up(const char *call)
{
    fprintf(stderr, "%s: %s\n", call, tenon_last_error());
    abort();
}

static void *allocate(int64_t count, size_t size)
{
    void *array = calloc((size_t)count + 1, size);
    if (!array)
        give_up("calloc");
    return array;
}

/* A number near `mean` that a float holds exactly. */
static double draw(uint64_t *seed, double mean, double spread)
{
    return (float)(mean + spread * support_uniform(seed));
}

static bool is_read(const tenon_fv_info *info, int64_t cell)
{
    const int edge = info->cells + 2 * info->halo;
    int outside = 0;
    for (int axis = 0; axis < info->dimensions; ++axis, cell /= edge) {
        const int at = (int)(cell % edge) - info->halo;
        outside += at < 0 ? -at : at >= info->cells ? at - info->cells + 1 : 0;
    }
    return outside <= 1;
}

/* The first variable is positive and the last large, as a gas needs. */
static void draw_patch(const tenon_fv_info *info, uint64_t *seed, tenon_fv_patch *patch,
                       double *aos)
{
    const int variables = info->unknowns + info->auxiliaries;
    for (int axis = 0; axis < info->dimensions; ++axis) {
        patch->centre[axis] = draw(seed, 0, 1);
        patch->size[axis] = draw(seed, 1, 0.5);
    }
    patch->time = draw(seed, 1, 1);
    patch->time_step = draw(seed, 0.01 / info->cells, 0.005 / info->cells);
    for (int64_t i = 0; i < info->input_values; ++i) {
        const int v = (int)(i % variables);
        const double mean = v == 0 ? 1.5 : v == variables - 1 ? 3 : 0;
        aos[i] = is_read(info, i / variables) ? draw(seed, mean, 0.5) : NAN;
    }
}

static void arrange(const trial *it, const double *aos, int64_t values, double *to)
{
    const int64_t variables = it->info->unknowns + it->info->auxiliaries,
                  cells = values / variables;
    for (int64_t i = 0; i < values; ++i)
        to[it->layout == TENON_FV_AOS ? i : i % variables * cells + i / variables] = aos[i];
}

trial trial_make(tenon_fv fv, const physics *system, uint32_t layout, int64_t count, uint64_t seed)
{
    const tenon_fv_info *info = tenon_fv_describe(fv);
    const int64_t in = info->input_values, out = info->output_values;
    const trial it = {.fv = fv,
                      .info = info,
                      .layout = layout,
                      .count = count,
                      .patches = allocate(count, sizeof(tenon_fv_patch)),
                      .inputs = allocate(count * in, sizeof(double)),
                      .outputs = allocate(count * out, sizeof(double)),
                      .speeds = allocate(count, sizeof(double))};
    double *input = allocate(in, sizeof *input), *output = allocate(out, sizeof *output);
    for (int64_t p = 0; p < count; ++p) {
        draw_patch(info, &seed, &it.patches[p], input);
        it.speeds[p] = reference_step(info, system, &it.patches[p], input, output);
        arrange(&it, input, in, it.inputs + p * in);
        arrange(&it, output, out, it.outputs + p * out);
    }
    free(input);
    free(output);
    return it;
}

void trial_free(trial *it)
{
    free(it->patches);
    free(it->inputs);
    free(it->outputs);
    free(it->speeds);
}

static size_t bytes_of(const trial *it, int64_t count)
{
    return (size_t)count * tenon_type_size(it->info->real_type);
}

/* A new array of the specialisation's real type. */
static void *as_reals(const trial *it, const double *values, int64_t count)
{
    void *reals = allocate(count, bytes_of(it, 1));
    for (int64_t i = 0; i < count; ++i) {
        if (it->info->real_type == TENON_F32)
            ((float *)reals)[i] = (float)values[i];
        else
            ((double *)reals)[i] = values[i];
    }
    return reals;
}

static bool agree(const char *what, tenon_type type, const void *found, const double *expected,
                  int64_t count)
{
    const double tolerance = 32 * (type == TENON_F32 ? 0x1p-23 : 0x1p-52);
    for (int64_t i = 0; i < count; ++i) {
        const double value =
            type == TENON_F32 ? ((const float *)found)[i] : ((const double *)found)[i];
        if (!(fabs(value - expected[i]) <= tolerance * (1 + fabs(expected[i])))) {
            fprintf(stderr, "%s %lld of %lld is %.17g, not %.17g\n", what, (long long)i,
                    (long long)count, value, expected[i]);
            return false;
        }
    }
    return true;
}

static void place_between_guards(const trial *it, tenon_stream *stream, int64_t count,
                                 tenon_buffer *whole, tenon_buffer *slice)
{
    MUST(tenon_alloc_filled(stream, "trial", it->info->real_type, count + 2 * GUARD,
                            TENON_ARG(MARK), whole));
    MUST(tenon_buffer_slice(*whole, GUARD, count, slice));
}

static void upload_reals(const trial *it, tenon_stream *stream, tenon_buffer to,
                         const void *doubles)
{
    const int64_t count = to.count * (int64_t)(tenon_type_size(to.type) / bytes_of(it, 1));
    void *reals = as_reals(it, doubles, count);
    MUST(tenon_upload(stream, to, reals, bytes_of(it, count)));
    free(reals);
}

void trial_upload(const trial *it, tenon_stream *stream, const placed *buffers)
{
    upload_reals(it, stream, buffers->batch.patches, it->patches);
    upload_reals(it, stream, buffers->batch.inputs, it->inputs);
}

placed trial_place(const trial *it, tenon_stream *stream)
{
    const tenon_fv_info *info = it->info;
    placed buffers = {0};
    tenon_fv_batch *whole = &buffers.whole, *batch = &buffers.batch;
    MUST(tenon_alloc(stream, "trial", info->patch_type, it->count, &whole->patches));
    batch->patches = whole->patches;
    place_between_guards(it, stream, it->count * info->input_values, &whole->inputs,
                         &batch->inputs);
    place_between_guards(it, stream, it->count * info->output_values, &whole->outputs,
                         &batch->outputs);
    if (info->terms & TENON_FV_SPEEDS)
        place_between_guards(it, stream, it->count, &whole->speeds, &batch->speeds);
    trial_upload(it, stream, &buffers);
    return buffers;
}

void trial_unplace(tenon_stream *stream, const placed *buffers)
{
    MUST(tenon_free(stream, buffers->whole.patches));
    MUST(tenon_free(stream, buffers->whole.inputs));
    MUST(tenon_free(stream, buffers->whole.outputs));
    MUST(tenon_free(stream, buffers->whole.speeds));
}

static bool holds(const trial *it, tenon_stream *stream, const char *what, tenon_buffer whole,
                  const double *expected)
{
    static const double guard[GUARD] = {MARK, MARK, MARK};
    const int64_t count = whole.count - 2 * GUARD;
    char *found = allocate(whole.count, bytes_of(it, 1));
    MUST(tenon_download(stream, found, whole, bytes_of(it, whole.count)));
    const bool right =
        agree("guard", whole.type, found, guard, GUARD) &&
        agree(what, whole.type, found + bytes_of(it, GUARD), expected, count) &&
        agree("guard", whole.type, found + bytes_of(it, GUARD + count), guard, GUARD);
    free(found);
    return right;
}

bool trial_is_met(const trial *it, tenon_stream *stream, const placed *buffers)
{
    const tenon_buffer speeds = buffers->whole.speeds;
    return holds(it, stream, "output", buffers->whole.outputs, it->outputs) &&
           (!speeds.allocation || holds(it, stream, "speed", speeds, it->speeds));
}

static bool report(const trial *it, tenon_fv_method method, tenon_status status, bool right)
{
    if (status || !right)
        fprintf(stderr, "%lld patches, layouts %u and %u, realisation %u: %s\n",
                (long long)it->count, method.layout, method.temporary_layout, method.realisation,
                status ? tenon_last_error() : "wrong results");
    return !status && right;
}

bool trial_on_device(const trial *it, tenon_stream *stream, tenon_fv_method method)
{
    const placed buffers = trial_place(it, stream);
    const tenon_status status = tenon_fv_step(stream, it->fv, method, &buffers.batch);
    const bool right = report(it, method, status, !status && trial_is_met(it, stream, &buffers));
    trial_unplace(stream, &buffers);
    return right;
}

bool trial_on_host(const trial *it, tenon_fv_method method)
{
    const int64_t in = it->info->input_values, out = it->info->output_values;
    const bool has_speeds = it->info->terms & TENON_FV_SPEEDS;
    tenon_fv_host_patch *patches = allocate(it->count, sizeof *patches);
    for (int64_t p = 0; p < it->count; ++p)
        patches[p] = (tenon_fv_host_patch){.patch = it->patches[p],
                                           .input = as_reals(it, it->inputs + p * in, in),
                                           .output = allocate(out, bytes_of(it, 1)),
                                           .input_bytes = bytes_of(it, in),
                                           .output_bytes = bytes_of(it, out),
                                           .speed = MARK};
    const tenon_status status = tenon_fv_step_host(it->fv, method, patches, it->count);
    bool right = !status;
    for (int64_t p = 0; p < it->count; ++p) {
        const double speed = has_speeds ? it->speeds[p] : MARK;
        void *found = as_reals(it, &patches[p].speed, 1);
        right = right && agree("speed", it->info->real_type, found, &speed, 1) &&
                agree("output", it->info->real_type, patches[p].output, it->outputs + p * out, out);
        free(found);
        free((void *)patches[p].input);
        free(patches[p].output);
    }
    free(patches);
    return report(it, method, status, right);
}
