/* Minima and maxima, and reductions of values at the ends of the range. */
#include "fixture.h"

#include <float.h>

static void assert_extreme(const sample *x, int sign, long double value, int64_t position)
{
    const tenon_type type = x->buffer.type;
    place found;
    int64_t index = -7;
    assert_ok((sign < 0 ? tenon_vec_min : tenon_vec_max)(
        stream, x->buffer, place_arg(&found, real_type(type)), TENON_ARG(&index)));
    assert_exactly(sign < 0 ? "min" : "max", type, place_value(&found), value);
    assert_int_equal(index, position);
}

/* Few distinct values, so that the extreme is met many times. */
static void check_extreme(tenon_type type, shape where, int sign)
{
    sample x = sample_make("x", type, where, 5);
    long double best = -sign * INFINITY;
    int64_t position = -1;
    for (int64_t i = 0; i < where.count; ++i) {
        const long double value = truncl(500 * creall(x.values[i]));
        x.values[i] = make_number(value, 1000 * cimagl(x.values[i]));
        position = sign * value > sign * best ? i : position;
        best = position == i ? value : best;
    }
    sample_store(&x);
    assert_extreme(&x, sign, best, position);
    sample_free(&x);
}

static void min_and_max_give_the_first_index(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        for (size_t i = 0; i < 2 * SHAPE_COUNT; ++i)
            check_extreme(type, shapes[i / 2], i % 2 ? 1 : -1);
    }
}

static void pointwise_extremes_keep_nans_and_give_a_tie_to_y(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        sample x = sample_of("x", type, 5, (number[]){NAN, 1, -INFINITY, 0.0, -0.0});
        sample y = sample_of("y", type, 5, (number[]){1, NAN, make_number(2, NAN), -0.0, 0.0});
        sample w = sample_make("w", type, (shape){5, 1}, 1);
        for (int is_max = 0; is_max < 2; ++is_max) {
            const number expected[] = {NAN, NAN, is_max ? 2 : -INFINITY, 0, 0};
            assert_ok((is_max ? tenon_vec_maximum : tenon_vec_minimum)(stream, w.buffer, x.buffer,
                                                                       y.buffer));
            sample_fetch(&w);
            for (size_t i = 0; i < COUNT_OF(expected); ++i)
                assert_exactly(is_max ? "maximum" : "minimum", type, w.values[i], expected[i]);
            assert_true(signbit(creall(w.values[3])) && !signbit(creall(w.values[4])));
        }
        sample_free(&x);
        sample_free(&y);
        sample_free(&w);
    }
}

static void an_extreme_and_its_index_may_stay_on_the_device(void **state)
{
    (void)state;
    sample x = sample_of("x", TENON_F32, 4, (number[]){1, 9, 9, 2});
    sample value = sample_of("value", TENON_F32, 1, (number[]){0});
    int64_t position = -1;
    const tenon_buffer index = support_upload(stream, "index", TENON_I64, 1, &position);
    assert_ok(tenon_vec_max(stream, x.buffer, TENON_ARG(value.buffer), TENON_ARG(index)));
    assert_ok(tenon_download(stream, &position, index, sizeof position));
    sample_fetch(&value);
    assert_true(value.values[0] == 9 && position == 1);
    sample_free(&x);
    sample_free(&value);
}

static void infinities_alone_are_their_own_extreme(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        sample x = sample_make("x", type, (shape){3000, 0}, 1);
        for (int sign = -1; sign <= 1; sign += 2) {
            assert_ok(tenon_vec_set(stream, x.buffer, TENON_ARG(-sign * INFINITY)));
            assert_extreme(&x, sign, -sign * INFINITY, 0);
        }
        sample_free(&x);
    }
}

static number norm_of(const sample *x, tenon_norm kind)
{
    place found;
    assert_ok(
        tenon_vec_norm(stream, x->buffer, kind, place_arg(&found, real_type(x->buffer.type))));
    return place_value(&found);
}

static void assert_norms(const sample *x, long double expected)
{
    for (int mode = TENON_VEC_REPRODUCIBLE; mode >= TENON_VEC_FAST; --mode) {
        assert_ok(tenon_vec_set_mode(device, (tenon_vec_mode)mode));
        for (int kind = TENON_NORM_1; kind <= TENON_NORM_INFINITY; ++kind)
            assert_exactly("a norm", x->buffer.type, norm_of(x, (tenon_norm)kind), expected);
    }
}

static void a_nan_anywhere_wins_even_over_infinity(void **state)
{
    (void)state;
    static const int64_t positions[] = {0, 33, 20000, 40008};
    EACH_TYPE(type)
    {
        for (size_t i = 0; i < COUNT_OF(positions); ++i) {
            sample x = sample_make("x", type, shapes[SHAPE_COUNT - 1], 1);
            x.values[7] = -INFINITY;
            sample_store(&x);
            assert_norms(&x, INFINITY);
            x.values[positions[i]] = make_number(NAN, INFINITY);
            x.values[i % 2 ? 40008 : positions[i]] = make_number(NAN, INFINITY);
            sample_store(&x);
            assert_norms(&x, NAN);
            assert_extreme(&x, 1, NAN, positions[i]);
            assert_extreme(&x, -1, NAN, positions[i]);
            sample_free(&x);
        }
    }
}

static void check_scaled_norm(tenon_type type, int exponent, long double smallest)
{
    sample x = sample_make("x", type, (shape){201, 0}, (uint64_t)exponent);
    sample y = sample_make("y", type, (shape){201, 0}, 1);
    for (int64_t i = 0; i < x.buffer.count; ++i)
        x.values[i] *= ldexpl(1, exponent - (int)(i % 12));
    sample_store(&x);
    long double squares = 0;
    for (int64_t i = 0; i < x.buffer.count; ++i)
        squares += creall(conjl(x.values[i]) * x.values[i]);
    const long double bound = 8 * roundoff(type) * sqrtl(squares) + smallest;
    for (int mode = TENON_VEC_REPRODUCIBLE; mode >= TENON_VEC_FAST; --mode) {
        place fused;
        assert_ok(tenon_vec_set_mode(device, (tenon_vec_mode)mode));
        assert_near("a scaled norm", type, norm_of(&x, TENON_NORM_2), sqrtl(squares), bound);
        assert_ok(tenon_vec_set(stream, y.buffer, TENON_ARG(0)));
        assert_ok(tenon_vec_axpy_norm(stream, y.buffer, host_scalar(type, 1), x.buffer,
                                      place_arg(&fused, real_type(type))));
        assert_near("a scaled axpy_norm", type, place_value(&fused), sqrtl(squares), bound);
    }
    sample_free(&x);
    sample_free(&y);
}

static void the_2_norm_is_right_across_the_whole_range(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        const int highest = (is_double(type) ? DBL_MAX_EXP : FLT_MAX_EXP) - 3;
        const long double smallest = is_double(type) ? DBL_TRUE_MIN : FLT_TRUE_MIN;
        for (int exponent = highest; exponent > ilogbl(smallest);
             exponent -= is_double(type) ? 11 : 5)
            check_scaled_norm(type, exponent, smallest);
        sample tiny = sample_of("tiny", type, 3, (number[]){0, -smallest, 0});
        assert_norms(&tiny, smallest);
        sample_free(&tiny);
    }
}

static void lanes_past_the_end_add_nothing_to_a_fused_sum(void **state)
{
    (void)state;
    sample x = sample_of("x", TENON_F32, 1, (number[]){1});
    sample y = sample_of("y", TENON_F32, 1, (number[]){1});
    float norm = 0, dot = 0;
    const tenon_arg huge = TENON_ARG(INFINITY);
    assert_ok(tenon_vec_axpy_norm(stream, y.buffer, huge, x.buffer, TENON_ARG(&norm)));
    assert_ok(tenon_vec_axpy_dot(stream, y.buffer, huge, x.buffer, x.buffer, TENON_ARG(&dot)));
    assert_true(norm == INFINITY && dot == INFINITY);
    sample_free(&x);
    sample_free(&y);
}

int run_extremes(void)
{
    const struct CMUnitTest extremes[] = {
        cmocka_unit_test(min_and_max_give_the_first_index),
        cmocka_unit_test(pointwise_extremes_keep_nans_and_give_a_tie_to_y),
        cmocka_unit_test(an_extreme_and_its_index_may_stay_on_the_device),
        cmocka_unit_test(infinities_alone_are_their_own_extreme),
        cmocka_unit_test(a_nan_anywhere_wins_even_over_infinity),
        cmocka_unit_test(the_2_norm_is_right_across_the_whole_range),
        cmocka_unit_test(lanes_past_the_end_add_nothing_to_a_fused_sum),
    };
    return cmocka_run_group_tests(extremes, NULL, NULL);
}
