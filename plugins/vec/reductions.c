#include "reductions.h"

#include "launch.h"
#include "maps.h"

#include <inttypes.h>

/* `place` is the result argument that receives a tenon_vec_accumulator. */
static tenon_status accumulate(const vec_call *call, int terms, const tenon_arg *x,
                               const tenon_arg *y, tenon_arg place)
{
    const vec_call on = terms == VEC_SQUARES ? vec_call_on_parts(call) : *call;
    return LAUNCH(&on, KERNEL_ACCUMULATE, VECTOR(*x), VECTOR(*y), PLAIN(terms), PLAIN(on.type),
                  PLAIN(place));
}

static tenon_status accumulate_on_host(const vec_call *call, int terms, const tenon_arg *x,
                                       const tenon_arg *y, tenon_vec_accumulator *into)
{
    tenon_vec_accumulator found;
    TRY(accumulate(call, terms, x, y, TENON_STRUCT_RESULT(tenon_vec_accumulator, &found)));
    return tenon_vec_accumulator_merge(into, &found);
}

static tenon_status round_on_device(const vec_call *call, tenon_buffer accumulator,
                                    tenon_buffer result)
{
    tenon_buffer words;
    TRY(tenon_buffer_view(result, TENON_U32, &words));
    vec_call on_words = *call;
    on_words.type = TENON_F32;
    on_words.count = words.count;
    return LAUNCH(&on_words, KERNEL_ROUND, PLAIN(accumulator), PLAIN(is_double(result.type)),
                  PLAIN(words));
}

static tenon_status reduce_reproducibly(const vec_call *call, int terms, const tenon_arg *x,
                                        const tenon_arg *y, const tenon_arg *result)
{
    if (result->kind == TENON_ARG_RESULT) {
        tenon_vec_accumulator total = {0};
        TRY(accumulate_on_host(call, terms, x, y, &total));
        return tenon_vec_accumulator_round(&total, *result);
    }
    tenon_buffer total;
    TRY(tenon_alloc(call->stream, "a reproducible reduction", TENON_STRUCT(tenon_vec_accumulator),
                    1, &total));
    tenon_status status = accumulate(call, terms, x, y, TENON_ARG(total));
    if (status == TENON_OK)
        status = round_on_device(call, total, result->value.buffer);
    return release_after(call, total, status);
}

tenon_status reduce_vectors(const vec_call *call, int terms, const tenon_arg *x, const tenon_arg *y,
                            const tenon_arg *result)
{
    if (is_reproducible(call))
        return reduce_reproducibly(call, terms, x, y, result);
    if (terms == VEC_ELEMENTS || terms == VEC_SQUARES)
        return LAUNCH(call, terms == VEC_SQUARES ? KERNEL_NORM : KERNEL_SUM, VECTOR(*x),
                      PLAIN(*result));
    return LAUNCH(call, KERNEL_DOT, VECTOR(*x), VECTOR(*y), PLAIN(terms), PLAIN(*result));
}

static const tenon_arg *second_vector(const tenon_arg *operand, int terms)
{
    return &operand[terms == VEC_PRODUCTS || terms == VEC_CONJUGATED ? Y : X];
}

tenon_status reduce_terms(const vec_call *call, const tenon_arg *operand, int variant)
{
    return reduce_vectors(call, variant, &operand[X], second_vector(operand, variant),
                          &operand[RESULT]);
}

tenon_status reduce_into(const vec_call *call, const tenon_arg *operand, int variant)
{
    return accumulate_on_host(call, variant, &operand[X], second_vector(operand, variant),
                              operand[INTO].value.result);
}

tenon_status reduce_norm(const vec_call *call, const tenon_arg *operand, int variant)
{
    (void)variant;
    const int64_t kind = operand[KIND].value.integer;
    if (kind == TENON_NORM_2)
        return reduce_vectors(call, VEC_SQUARES, &operand[X], &operand[X], &operand[REAL_RESULT]);
    if (kind != TENON_NORM_1 && kind != TENON_NORM_INFINITY)
        return REFUSE("operand kind is %" PRId64
                      ", not TENON_NORM_1, TENON_NORM_2 or TENON_NORM_INFINITY",
                      kind);
    return LAUNCH(call, KERNEL_MODULI, VECTOR(operand[X]), PLAIN(kind == TENON_NORM_1),
                  PLAIN(operand[REAL_RESULT]));
}

tenon_status reduce_extreme(const vec_call *call, const tenon_arg *operand, int variant)
{
    return LAUNCH(call, KERNEL_EXTREME, VECTOR(operand[X]), PLAIN(variant),
                  PLAIN(operand[REAL_RESULT]), PLAIN(operand[INDEX]));
}

tenon_status reduce_axpy_dot(const vec_call *call, const tenon_arg *operand, int variant)
{
    (void)variant;
    if (is_reproducible(call)) {
        TRY(map_waxpy(call, operand, Y));
        return reduce_reproducibly(call, VEC_CONJUGATED, &operand[Z], &operand[Y],
                                   &operand[RESULT]);
    }
    const bool z_is_y = is_same(operand[Z].value.buffer, operand[Y].value.buffer);
    return LAUNCH(call, KERNEL_AXPY_DOT, VECTOR(operand[Y]), SCALAR(operand[ALPHA]),
                  VECTOR(operand[X]), VECTOR(operand[Z]), PLAIN(z_is_y), PLAIN(operand[RESULT]));
}

tenon_status reduce_axpy_norm(const vec_call *call, const tenon_arg *operand, int variant)
{
    (void)variant;
    if (is_reproducible(call)) {
        TRY(map_waxpy(call, operand, Y));
        return reduce_reproducibly(call, VEC_SQUARES, &operand[Y], &operand[Y],
                                   &operand[REAL_RESULT]);
    }
    return LAUNCH(call, KERNEL_AXPY_NORM, VECTOR(operand[Y]), SCALAR(operand[ALPHA]),
                  VECTOR(operand[X]), PLAIN(operand[REAL_RESULT]));
}
