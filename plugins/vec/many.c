#include "many.h"

#include "checks.h"
#include "launch.h"
#include "reductions.h"

static size_t batch_at(size_t first, size_t count)
{
    return count - first < VEC_MANY ? count - first : VEC_MANY;
}

static tenon_status name_index(tenon_status status, size_t k)
{
    return status == TENON_OK ? status
                              : TENON_FAIL(status, "for k = %zu, %s", k, tenon_last_error());
}

/* `written` is the buffer that the call writes, or null if it writes only to the host. */
static tenon_status check_x(const tenon_buffer *buffer, named_buffer y, const named_buffer *written)
{
    const named_buffer x = {"xs[k]", buffer};
    TRY(check_type(x, y));
    TRY(check_count(x, y));
    return written ? check_apart(x, *written) : TENON_OK;
}

static tenon_status check_xs(size_t count, const tenon_buffer *xs, named_buffer y,
                             const named_buffer *written)
{
    if (count > 0 && !xs)
        return REFUSE("operand xs is a null pointer");
    for (size_t k = 0; k < count; ++k)
        TRY(name_index(check_x(&xs[k], y, written), k));
    return TENON_OK;
}

/* The slice of a host array or buffer that holds `count` results, from `first` on. */
static tenon_arg results_from(tenon_arg results, tenon_type type, size_t first, size_t count)
{
    const size_t skipped_bytes = first * tenon_type_size(type);
    if (results.kind == TENON_ARG_RESULT)
        return tenon_arg_result(type, (char *)results.value.result + skipped_bytes);
    results.value.buffer.offset_bytes += skipped_bytes;
    results.value.buffer.count = (int64_t)count;
    return results;
}

static tenon_type batch_type(tenon_type type)
{
    if (is_complex(type))
        return is_double(type) ? TENON_STRUCT(vec_dots_c128) : TENON_STRUCT(vec_dots_c64);
    return is_double(type) ? TENON_STRUCT(vec_dots_f64) : TENON_STRUCT(vec_dots_f32);
}

/* `place` must have room for VEC_MANY results, even if `count` is lower. */
static tenon_status launch_dots(const vec_call *call, int terms, size_t count,
                                const tenon_buffer *xs, const tenon_arg *y, tenon_arg place)
{
    tenon_arg x[VEC_MANY];
    for (size_t k = 0; k < VEC_MANY; ++k)
        x[k] = k < count ? TENON_ARG(xs[k]) : *y;
    return LAUNCH(call, KERNEL_DOTS, VECTOR(*y), VECTOR(x[0]), VECTOR(x[1]), VECTOR(x[2]),
                  VECTOR(x[3]), VECTOR(x[4]), VECTOR(x[5]), VECTOR(x[6]), VECTOR(x[7]),
                  PLAIN(count), PLAIN(terms), PLAIN(place));
}

static tenon_status dots_batch(const vec_call *call, int terms, size_t count,
                               const tenon_buffer *xs, const tenon_arg *y, tenon_arg results)
{
    const tenon_type whole = batch_type(call->type);
    if (results.kind == TENON_ARG_RESULT) {
        vec_dots_c128 found;
        TRY(launch_dots(call, terms, count, xs, y, tenon_arg_result(whole, &found)));
        memcpy(results.value.result, &found, count * tenon_type_size(call->type));
        return TENON_OK;
    }
    tenon_buffer batch;
    if (count == VEC_MANY) {
        TRY(tenon_buffer_view(results.value.buffer, whole, &batch));
        return launch_dots(call, terms, count, xs, y, TENON_ARG(batch));
    }
    TRY(tenon_alloc(call->stream, "a batch of dots", whole, 1, &batch));
    const tenon_buffer used = {batch.allocation, batch.offset_bytes, (int64_t)count, call->type, 0};
    tenon_status status = launch_dots(call, terms, count, xs, y, TENON_ARG(batch));
    if (status == TENON_OK)
        status = tenon_copy(call->stream, results.value.buffer, used);
    return release_after(call, batch, status);
}

tenon_status many_dots(vec_call *call, int terms, size_t count, const tenon_buffer *xs,
                       tenon_buffer y, tenon_arg results)
{
    const named_buffer common = {"y", &y};
    const named_buffer written = {"results", &results.value.buffer};
    const bool on_device = results.kind == TENON_ARG_BUFFER;
    TRY(check_first_vector(call, common));
    TRY(check_result(written.name, &results, call->type, (int64_t)count));
    TRY(check_xs(count, xs, common, on_device ? &written : NULL));
    if (on_device)
        TRY(check_apart(common, written));

    const tenon_arg against = TENON_ARG(y);
    const bool singly = is_reproducible(call);
    for (size_t k = 0, size = 0; k < count; k += size) {
        size = singly ? 1 : batch_at(k, count);
        const tenon_arg x = TENON_ARG(xs[k]);
        const tenon_arg places = results_from(results, call->type, k, size);
        TRY(size == 1 ? reduce_vectors(call, terms, &x, &against, &places)
                      : dots_batch(call, terms, size, xs + k, &against, places));
    }
    return TENON_OK;
}

static tenon_status launch_axpys(const vec_call *call, const tenon_arg *y, size_t count,
                                 const tenon_arg *alphas, const tenon_buffer *xs)
{
    const tenon_arg zero = TENON_ARG(0);
    tenon_arg x[VEC_MANY];
    vec_argument arguments[2 + 2 * VEC_MANY] = {VECTOR(*y)};
    for (size_t k = 0; k < VEC_MANY; ++k) {
        x[k] = k < count ? TENON_ARG(xs[k]) : *y;
        arguments[1 + 2 * k] = k < count ? SCALAR(alphas[k]) : SCALAR(zero);
        arguments[2 + 2 * k] = VECTOR(x[k]);
    }
    arguments[1 + 2 * VEC_MANY] = PLAIN(count);
    return vec_launch(call, KERNEL_AXPYS, arguments, COUNT_OF(arguments));
}

tenon_status many_axpys(vec_call *call, tenon_buffer y, size_t count, const tenon_arg *alphas,
                        const tenon_buffer *xs)
{
    const named_buffer output = {"y", &y};
    TRY(check_first_vector(call, output));
    TRY(check_xs(count, xs, output, &output));
    if (count > 0 && !alphas)
        return REFUSE("operand alphas is a null pointer");
    for (size_t k = 0; k < count; ++k)
        TRY(name_index(check_scalar("alphas[k]", &alphas[k], output), k));

    /* Launching each later batch over no elements makes the core check its arguments, so that a bad
     * one is refused before the first batch has changed y. */
    const tenon_arg sum = TENON_ARG(y);
    vec_call dry_run = *call;
    dry_run.count = 0;
    for (size_t k = VEC_MANY; k < count; k += VEC_MANY) {
        const tenon_status status =
            launch_axpys(&dry_run, &sum, batch_at(k, count), alphas + k, xs + k);
        if (status != TENON_OK)
            return TENON_FAIL(status, "counting from k = %zu, %s", k, tenon_last_error());
    }
    for (size_t k = 0; k < count; k += VEC_MANY)
        TRY(launch_axpys(call, &sum, batch_at(k, count), alphas + k, xs + k));
    return TENON_OK;
}
