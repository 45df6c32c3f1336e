/* The reproducible mode: the same bits on every backend, in any order and partition. */
#include "fixture.h"

#include <float.h>
#include <string.h>

enum {
    COUNT = 5003
};

typedef enum reduction {
    SUM,
    DOT,
    DOTU,
    NORM,
    REDUCTION_COUNT
} reduction;

/* By type and reduction: the terms of spread(1) and spread(2), each rounded to the type, summed as
 * exact fractions and rounded once more. */
static const double exact[4][REDUCTION_COUNT][2] = {
    {{-0x1.dd2892p+26, 0},
     {-0x1.0a404cp+46, 0},
     {-0x1.0a404cp+46, 0},
     {0x1.bb1faep+25, 0}}, /* F32 */
    {{-0x1.dd2892aa41a52p+26, 0},
     {-0x1.0a404e3c3768ep+46, 0},
     {-0x1.0a404e3c3768ep+46, 0},
     {0x1.bb1fadfd88a21p+25, 0}}, /* F64 */
    {{-0x1.dd2892p+26, 0x1.5044ep+25},
     {-0x1.076b08p+45, 0x1.204c94p+48},
     {-0x1.90cb14p+46, -0x1.4b82aep+47},
     {0x1.3c3ed6p+26, 0}}, /* C64 */
    {{-0x1.dd2892aa41a52p+26, 0x1.5044e00239ba7p+25},
     {-0x1.076b16023b2cbp+45, 0x1.204c96c5ac9e6p+48},
     {-0x1.90cb1177513b6p+46, -0x1.4b82ae8c41b45p+47},
     {0x1.3c3ed5756231p+26, 0}}, /* C128 */
};

static sample spread(tenon_type type, uint64_t seed)
{
    sample x = sample_make("x", type, (shape){COUNT, 1}, seed);
    for (int i = 0; i < COUNT; ++i)
        x.values[i] *= ldexpl(1, i % 47 - 23);
    sample_store(&x);
    return x;
}

static tenon_status reduce(reduction which, tenon_buffer x, tenon_buffer y, tenon_arg result)
{
    if (which == NORM)
        return tenon_vec_norm(stream, x, TENON_NORM_2, result);
    return which == SUM ? tenon_vec_sum(stream, x, result)
                        : (which == DOT ? tenon_vec_dot : tenon_vec_dotu)(stream, x, y, result);
}

static void accumulate(reduction which, const sample *x, const sample *y, int64_t first,
                       int64_t count, tenon_vec_accumulator *into)
{
    tenon_buffer a, b;
    assert_ok(tenon_buffer_slice(x->buffer, first, count, &a));
    assert_ok(tenon_buffer_slice(y->buffer, first, count, &b));
    assert_ok(which == SUM    ? tenon_vec_accumulate_sum(stream, a, into)
              : which == DOT  ? tenon_vec_accumulate_dot(stream, a, b, into)
              : which == DOTU ? tenon_vec_accumulate_dotu(stream, a, b, into)
                              : tenon_vec_accumulate_norm(stream, a, into));
}

/* On the host, on the device, and through an accumulator. */
static void assert_gives(reduction which, const sample *x, const sample *y, number expected)
{
    const tenon_type type = which == NORM ? real_type(x->buffer.type) : x->buffer.type;
    sample on_device = sample_make("result", type, (shape){1, 1}, 1);
    tenon_vec_accumulator total = {0};
    place found;
    assert_ok(reduce(which, x->buffer, y->buffer, place_arg(&found, type)));
    assert_exactly("a host result", type, place_value(&found), expected);
    assert_ok(reduce(which, x->buffer, y->buffer, TENON_ARG(on_device.buffer)));
    sample_fetch(&on_device);
    assert_exactly("a device result", type, on_device.values[0], expected);
    accumulate(which, x, y, 0, x->buffer.count, &total);
    assert_ok(tenon_vec_accumulator_round(&total, place_arg(&found, type)));
    assert_exactly("an accumulator", type, place_value(&found), expected);
    sample_free(&on_device);
}

static void every_backend_gives_the_exact_result_rounded(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        sample x = spread(type, 1), y = spread(type, 2);
        for (reduction which = SUM; which < REDUCTION_COUNT; ++which) {
            const double *parts = exact[type - TENON_F32][which];
            assert_gives(which, &x, &y, make_number(parts[0], parts[1]));
        }
        sample_free(&x);
        sample_free(&y);
    }
}

static void shuffle(sample *x, uint64_t seed)
{
    for (int64_t i = x->buffer.count - 1; i > 0; --i) {
        const uint64_t other = support_random(&seed) % (uint64_t)(i + 1);
        const number kept = x->values[i];
        x->values[i] = x->values[other];
        x->values[other] = kept;
    }
    sample_store(x);
}

/* Pieces of random lengths, some empty, go to three ranks that merge in an order of their own. */
static tenon_vec_accumulator accumulate_in_pieces(reduction which, const sample *x, const sample *y,
                                                  uint64_t seed)
{
    tenon_vec_accumulator ranks[3] = {0}, total = {0};
    for (int64_t first = 0, count = 0; first < COUNT; first += count) {
        count = (int64_t)(support_random(&seed) % 2048 >> support_random(&seed) % 12);
        count = count < COUNT - first ? count : COUNT - first;
        accumulate(which, x, y, first, count, &ranks[support_random(&seed) % 3]);
    }
    for (uint64_t rank = 0; rank < 3; ++rank)
        assert_ok(tenon_vec_accumulator_merge(&total, &ranks[(seed % 3 + rank) % 3]));
    return total;
}

/* The magnitudes rise through many bins, so that windows move and drop digits along the way. */
static void order_and_partition_change_no_byte(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        for (reduction which = SUM; which < REDUCTION_COUNT; ++which) {
            sample x = spread(type, 3), y = spread(type, 4);
            for (int i = 0; i < COUNT; ++i)
                x.values[i] *= ldexpl(1, i / (is_double(type) ? 11 : 40) - 100);
            sample_store(&x);
            tenon_vec_accumulator whole = {0};
            accumulate(which, &x, &y, 0, COUNT, &whole);
            for (uint64_t seed = 1; seed <= 2; ++seed) {
                const tenon_vec_accumulator pieces = accumulate_in_pieces(which, &x, &y, seed);
                assert_memory_equal(&pieces, &whole, sizeof whole);
                shuffle(&x, seed);
                shuffle(&y, seed);
            }
            sample_free(&x);
            sample_free(&y);
        }
    }
}

static void check_three(tenon_type type, reduction which, const number values[3], number expected)
{
    sample x = sample_of("x", type, 3, values);
    assert_gives(which, &x, &x, expected);
    sample_free(&x);
}

#define CHECK(which, a, b, c, expected) check_three(type, which, (number[]){a, b, c}, expected)

static void sums_round_once_to_the_nearest_even(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        const long double u = roundoff(type);
        CHECK(SUM, 1, u, 0, 1);
        CHECK(SUM, 1, u, u / 4096, 1 + 2 * u);
        CHECK(SUM, -1, -2 * u, -u, -1 - 4 * u);
        CHECK(SUM, 4 / u, 1, -4 / u, 1);
        CHECK(SUM, 3, -1, -2, 0);
        CHECK(NORM, 3, 4, -12, 13);
        CHECK(NORM, 1, 1, 0, is_double(type) ? 0x1.6a09e667f3bcdp0 : 0x1.6a09e6p0);
    }
}

static void the_ends_of_the_range_are_kept(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        const long double most = is_double(type) ? DBL_MAX : FLT_MAX;
        const long double least = is_double(type) ? DBL_TRUE_MIN : FLT_TRUE_MIN;
        CHECK(SUM, most, most, -most, most);
        CHECK(SUM, -most, -most, 0, -INFINITY);
        CHECK(SUM, least, 5 * least, -3 * least, 3 * least);
        CHECK(SUM, INFINITY, -most, 1, INFINITY);
        CHECK(SUM, 1, -INFINITY, -INFINITY, -INFINITY);
        CHECK(SUM, INFINITY, 1, -INFINITY, NAN);
        CHECK(SUM, 1, NAN, INFINITY, NAN);
        CHECK(NORM, 3 * least, 4 * least, 0, 5 * least);
        CHECK(NORM, least, least, least, 2 * least);
        CHECK(NORM, 1, most, least, most);
        CHECK(NORM, most, most, 0, INFINITY);
        CHECK(NORM, INFINITY, -INFINITY, 0, INFINITY);
    }
}

/* Doubling by merges stands in for more terms than any test could add. */
static void an_accumulator_holds_two_to_the_sixty_terms(void **state)
{
    (void)state;
    sample x = sample_of("x", TENON_F32, 1, (number[]){-0x1.234568p18});
    tenon_vec_accumulator total = {0};
    float sum = 0;
    assert_ok(tenon_vec_accumulate_sum(stream, x.buffer, &total));
    for (int i = 0; i < 60; ++i)
        assert_ok(tenon_vec_accumulator_merge(&total, &total));
    assert_ok(tenon_vec_accumulator_round(&total, TENON_ARG(&sum)));
    assert_true(sum == -0x1.234568p78F);
    sample_free(&x);
}

static void accumulators_of_different_reductions_do_not_mix(void **state)
{
    (void)state;
    sample x = sample_of("x", TENON_F32, 1, (number[]){1});
    tenon_vec_accumulator total = {0};
    double wide = 1;
    assert_ok(tenon_vec_accumulator_round(&total, TENON_ARG(&wide)));
    assert_true(wide == 0);
    assert_ok(tenon_vec_accumulate_sum(stream, x.buffer, &total));
    assert_fails(tenon_vec_accumulate_norm(stream, x.buffer, &total), TENON_ERROR_INVALID_ARGUMENT,
                 "holds a sum of float cannot take a norm of float");
    assert_fails(tenon_vec_accumulator_round(&total, TENON_ARG(&wide)),
                 TENON_ERROR_INVALID_ARGUMENT, "host pointer to float");
    sample_free(&x);
}

static void the_mode_belongs_to_one_open(void **state)
{
    (void)state;
    tenon_device *other = support_open();
    tenon_vec_mode mode = TENON_VEC_FAST;
    assert_ok(tenon_vec_get_mode(device, &mode));
    assert_int_equal(mode, TENON_VEC_REPRODUCIBLE);
    assert_ok(tenon_vec_get_mode(other, &mode));
    assert_int_equal(mode, TENON_VEC_FAST);
    assert_fails(tenon_vec_get_mode(other, NULL), TENON_ERROR_INVALID_ARGUMENT, "\"mode\" is null");
    assert_ok(tenon_device_close(other));
}

static int enter_mode(void **state)
{
    (void)state;
    return tenon_vec_set_mode(device, TENON_VEC_REPRODUCIBLE);
}

static int leave_mode(void **state)
{
    (void)state;
    return tenon_vec_set_mode(device, TENON_VEC_FAST);
}

int run_reproducible(void)
{
    const struct CMUnitTest reproducible[] = {
        cmocka_unit_test(every_backend_gives_the_exact_result_rounded),
        cmocka_unit_test(order_and_partition_change_no_byte),
        cmocka_unit_test(sums_round_once_to_the_nearest_even),
        cmocka_unit_test(the_ends_of_the_range_are_kept),
        cmocka_unit_test(an_accumulator_holds_two_to_the_sixty_terms),
        cmocka_unit_test(accumulators_of_different_reductions_do_not_mix),
        cmocka_unit_test(the_mode_belongs_to_one_open),
    };
    return cmocka_run_group_tests(reproducible, enter_mode, leave_mode);
}
