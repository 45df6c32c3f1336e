/* Operands that break a rule are refused by name, and nothing is written. */
#include "fixture.h"

#include <tenon/native.h>

#define assert_refused(call, ...) assert_fails(call, TENON_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

enum {
    COUNT = 10
};

static sample velocity, pressure, wave;
static tenon_buffer x, y, picks;

static tenon_buffer part(tenon_buffer of, int64_t first, int64_t count)
{
    tenon_buffer slice;
    assert_ok(tenon_buffer_slice(of, first, count, &slice));
    return slice;
}

static int make_operands(void **state)
{
    (void)state;
    velocity = sample_make("velocity", TENON_F32, (shape){COUNT, 0}, 1);
    pressure = sample_make("pressure", TENON_F32, (shape){COUNT, 0}, 2);
    wave = sample_make("wave", TENON_C64, (shape){COUNT, 0}, 3);
    x = velocity.buffer;
    y = pressure.buffer;
    assert_ok(tenon_alloc_filled(stream, "picks", TENON_I32, COUNT, TENON_ARG(0), &picks));
    return 0;
}

static int check_that_nothing_changed(void **state)
{
    (void)state;
    sample *all[] = {&velocity, &pressure, &wave};
    for (size_t i = 0; i < COUNT_OF(all); ++i) {
        sample fresh = sample_make("fresh", all[i]->buffer.type, (shape){COUNT, 0}, i + 1);
        sample_fetch(all[i]);
        for (int k = 0; k < COUNT; ++k)
            assert_true(all[i]->values[k] == fresh.values[k]);
        sample_free(&fresh);
        sample_free(all[i]);
    }
    return tenon_free(stream, picks);
}

static void types_and_lengths_must_match(void **state)
{
    (void)state;
    float result = 0;
    assert_refused(tenon_vec_axpy(stream, y, TENON_ARG(2), wave.buffer), "tenon_vec_axpy",
                   "operand x (\"wave\") holds tn_c64", "operand y (\"pressure\") holds float");
    assert_refused(tenon_vec_dot(stream, x, part(y, 0, 9), TENON_ARG(&result)),
                   "operand y (\"pressure\") has 9 elements", "has 10");
    assert_refused(tenon_vec_scale(stream, picks, TENON_ARG(2)), "operand x", "holds int32_t");
    assert_refused(tenon_vec_gather(stream, y, x, x), "operand indices", "not int32_t or int64_t");
    assert_refused(tenon_vec_gather(stream, part(y, 0, 3), x, picks), "operand indices", "has 3");
    assert_refused(tenon_vec_scatter(stream, y, picks, part(x, 0, 3)), "operand indices", "has 3");
    assert_refused(tenon_vec_scatter(stream, y, picks, wave.buffer), "operand x", "tn_c64");
    assert_refused(tenon_vec_axpys(stream, y, 2, (tenon_arg[]){TENON_ARG(1), TENON_ARG(1)},
                                   (tenon_buffer[]){x, part(x, 0, 4)}),
                   "tenon_vec_axpys", "k = 1", "operand xs[k]", "has 4 elements");
}

static void partly_overlapping_operands_are_refused(void **state)
{
    (void)state;
    const tenon_buffer low = part(y, 0, 6), high = part(y, 4, 6), last = part(y, 9, 1);
    const tenon_vec_quotient inside = {1, part(x, 0, 1), last};
    float result = 0;
    assert_refused(tenon_vec_axpy(stream, low, TENON_ARG(2), high),
                   "operand x (\"pressure\") overlaps operand y");
    assert_refused(tenon_vec_copy(stream, high, low), "operand x", "overlaps operand y");
    assert_refused(tenon_vec_swap(stream, high, low), "operand y", "overlaps operand x");
    assert_refused(tenon_vec_gather(stream, y, y, picks), "operand x", "overlaps operand y");
    assert_refused(tenon_vec_scale(stream, y, TENON_ARG(last)), "operand alpha",
                   "overlaps operand x");
    assert_refused(tenon_vec_shift(stream, y, tenon_vec_scalar(&inside)), "operand alpha",
                   "overlaps operand x");
    assert_refused(tenon_vec_sum(stream, y, TENON_ARG(last)), "operand result",
                   "overlaps operand x");
    assert_refused(tenon_vec_axpys(stream, y, 1, (tenon_arg[]){TENON_ARG(1)}, &y), "operand xs[k]",
                   "overlaps operand y");
    assert_refused(tenon_vec_dots(stream, 1, &y, x, TENON_ARG(last)), "operand xs[k]",
                   "overlaps operand results");
    assert_ok(tenon_vec_dot(stream, low, high, TENON_ARG(&result)));
}

static void two_wrappings_of_one_memory_are_seen_to_overlap(void **state)
{
    (void)state;
    void *memory = NULL;
    uint64_t offset_bytes = 0;
    tenon_buffer alias;
    assert_ok(tenon_buffer_native(stream, pressure.whole, &memory, &offset_bytes));
    const int64_t first = (int64_t)((offset_bytes + y.offset_bytes) / sizeof(float));
    assert_ok(tenon_buffer_wrap(stream, "alias", TENON_F32, first + COUNT + 1, memory, &alias));
    assert_refused(tenon_vec_axpy(stream, y, TENON_ARG(2), part(alias, first + 1, COUNT)),
                   "operand x (\"alias\") overlaps operand y (\"pressure\")");
    assert_ok(tenon_vec_copy(stream, y, part(alias, first, COUNT)));
    assert_ok(tenon_free(stream, alias));
}

static void scalars_must_suit_the_vector(void **state)
{
    (void)state;
    float place = 0;
    assert_refused(tenon_vec_set(stream, x, TENON_ARG(1234.0 + 5678.0 * I)), "operand alpha",
                   "1234+5678i", "imaginary part", "\"velocity\"");
    assert_refused(tenon_vec_axpby(stream, y, TENON_ARG(1), x, TENON_ARG(part(wave.buffer, 0, 1))),
                   "operand beta (\"wave\") holds tn_c64");
    assert_refused(tenon_vec_scale(stream, y, TENON_ARG(x)), "operand alpha", "has 10 elements");
    assert_refused(tenon_vec_scale(stream, y, TENON_ARG(&place)), "operand alpha is no scalar");
    assert_refused(tenon_vec_scale(stream, y, tenon_vec_scalar(NULL)), "operand alpha is a null");
    assert_fails(tenon_vec_axpby(stream, y, TENON_ARG(1), x, TENON_ARG(1e300)),
                 TENON_ERROR_SIGNATURE, "tenon_vec_axpby", "\"beta\"", "overflows a float");
}

static void a_late_refusal_in_axpys_comes_before_the_first_batch(void **state)
{
    (void)state;
    tenon_arg alphas[9];
    tenon_buffer xs[9];
    for (size_t k = 0; k < COUNT_OF(xs); ++k) {
        alphas[k] = TENON_ARG(k == 8 ? 1e300 : 1.0);
        xs[k] = x;
    }
    assert_fails(tenon_vec_axpys(stream, y, COUNT_OF(xs), alphas, xs), TENON_ERROR_SIGNATURE,
                 "k = 8", "overflows a float");
}

static void results_need_a_place_of_their_type(void **state)
{
    (void)state;
    double wide = 0;
    float narrow = 0;
    assert_refused(tenon_vec_dot(stream, x, y, TENON_ARG(&wide)),
                   "operand result points to double");
    assert_refused(tenon_vec_sum(stream, wave.buffer, TENON_ARG(&narrow)), "result is a tn_c64");
    assert_refused(tenon_vec_sum(stream, x, TENON_ARG(narrow)), "operand result is no place");
    assert_refused(tenon_vec_sum(stream, x, TENON_ARG((float *)NULL)), "operand result is a null");
    assert_refused(tenon_vec_axpy_norm(stream, y, TENON_ARG(1), x, TENON_ARG(wave.buffer)),
                   "operand result (\"wave\")", "must hold 1 of float");
    assert_refused(tenon_vec_max(stream, x, TENON_ARG(&narrow), TENON_ARG(&wide)), "operand index");
    assert_refused(tenon_vec_dots(stream, 1, &x, x, TENON_ARG(y)), "operand results",
                   "must hold 1");
    assert_refused(tenon_vec_accumulate_sum(stream, x, NULL), "operand into is a null");
}

static void handles_and_constants_are_checked(void **state)
{
    (void)state;
    float result = 0;
    tenon_buffer freed;
    tenon_stream *gone = NULL;
    assert_ok(tenon_alloc(stream, "freed", TENON_F32, COUNT, &freed));
    assert_ok(tenon_free(stream, freed));
    assert_ok(tenon_stream_create(device, &gone));
    assert_ok(tenon_stream_destroy(gone));
    assert_fails(tenon_vec_copy(stream, y, freed), TENON_ERROR_STALE_HANDLE, "operand x", "freed");
    assert_fails(tenon_vec_copy(gone, y, x), TENON_ERROR_STALE_HANDLE, "stream");
    assert_refused(tenon_vec_copy(stream, (tenon_buffer){0}, x), "operand y is a null buffer");
    assert_refused(tenon_vec_norm(stream, x, (tenon_norm)7, TENON_ARG(&result)),
                   "operand kind is 7");
    assert_refused(tenon_vec_set_mode(device, (tenon_vec_mode)2), "the mode is 2");
    assert_refused(tenon_vec_dots(stream, 1, NULL, x, TENON_ARG(&result)), "operand xs is a null");
    assert_refused(tenon_vec_axpys(stream, y, 1, NULL, &x), "operand alphas is a null");
    assert_fails(tenon_vec_run_(stream, (tenon_vec_operation)999, NULL, 0), TENON_ERROR_VERSION,
                 "no operation 999");
}

#define REFUSAL(test) \
    cmocka_unit_test_setup_teardown(test, make_operands, check_that_nothing_changed)

int run_refusals(void)
{
    const struct CMUnitTest refusals[] = {
        REFUSAL(types_and_lengths_must_match),
        REFUSAL(partly_overlapping_operands_are_refused),
        REFUSAL(two_wrappings_of_one_memory_are_seen_to_overlap),
        REFUSAL(scalars_must_suit_the_vector),
        REFUSAL(a_late_refusal_in_axpys_comes_before_the_first_batch),
        REFUSAL(results_need_a_place_of_their_type),
        REFUSAL(handles_and_constants_are_checked),
    };
    return cmocka_run_group_tests(refusals, NULL, NULL);
}
