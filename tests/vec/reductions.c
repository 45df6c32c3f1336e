/* Every reduction beside a long double reference, in both modes and to both kinds of place. */
#include "fixture.h"

/* Far below the worst case of docs/vec.md, so that one lost element shows at every size here. */
enum {
    ROUNDOFFS = 24,
    MOST_DOTS = 19
};

typedef enum reduction {
    SUM,
    DOT,
    DOTU,
    NORM_1,
    NORM_2,
    NORM_INFINITY,
    REDUCTION_COUNT
} reduction;

static const char *const names[] = {"sum",        "dot",        "dotu",
                                    "the 1-norm", "the 2-norm", "the max norm"};

static tenon_status run(reduction which, tenon_buffer x, tenon_buffer y, tenon_arg result)
{
    static const tenon_norm norms[] = {TENON_NORM_1, TENON_NORM_2, TENON_NORM_INFINITY};
    return which == SUM    ? tenon_vec_sum(stream, x, result)
           : which == DOT  ? tenon_vec_dot(stream, x, y, result)
           : which == DOTU ? tenon_vec_dotu(stream, x, y, result)
                           : tenon_vec_norm(stream, x, norms[which - NORM_1], result);
}

static void assert_reduced(reduction which, const sample *x, const sample *y, number found)
{
    number total = 0;
    long double size = 0;
    long double largest = 0;
    for (int64_t i = 0; i < x->buffer.count; ++i) {
        const number a = x->values[i];
        const number terms[] = {
            a, conjl(a) * y->values[i], a * y->values[i], cabsl(a), conjl(a) * a, 0};
        total += terms[which];
        size += fabsl(creall(terms[which])) + fabsl(cimagl(terms[which]));
        largest = fmaxl(largest, creall(terms[NORM_1]));
    }
    if (which >= NORM_2)
        total = size = which == NORM_2 ? sqrtl(size) : largest;
    assert_near(names[which], x->buffer.type, found, total,
                ROUNDOFFS * roundoff(x->buffer.type) * size);
}

static void check_plain(tenon_type type, shape where)
{
    sample x = sample_make("x", type, where, 1);
    sample y = sample_make("y", type, (shape){where.count, where.offset / 2}, 2);
    for (reduction which = SUM; which < REDUCTION_COUNT; ++which) {
        const tenon_type result_type = which >= NORM_1 ? real_type(type) : type;
        sample on_device = sample_make("result", result_type, (shape){1, where.offset}, 3);
        place on_host;
        assert_ok(run(which, x.buffer, y.buffer, place_arg(&on_host, result_type)));
        assert_reduced(which, &x, &y, place_value(&on_host));
        assert_ok(run(which, x.buffer, y.buffer, TENON_ARG(on_device.buffer)));
        sample_fetch(&on_device);
        assert_exactly(names[which], type, on_device.values[0], place_value(&on_host));
        sample_free(&on_device);
    }
    sample_free(&x);
    sample_free(&y);
}

/* The update must be that of axpy, which other tests check. */
static void check_fused(tenon_type type, shape where)
{
    sample x = sample_make("x", type, where, 1);
    sample y = sample_make("y", type, where, 2);
    sample z = sample_make("z", type, where, 3);
    sample plain = sample_make("plain", type, where, 2);
    const tenon_arg alpha = host_scalar(type, is_complex(type) ? 0.75 - 0.5 * I : 0.75);
    for (int step = 0; step < 4; ++step) {
        const tenon_arg factor = step == 3 ? TENON_ARG(-2) : alpha;
        const sample *other = step == 0 ? &z : &y;
        place result;
        assert_ok(step < 2 ? tenon_vec_axpy_dot(stream, y.buffer, factor, x.buffer, other->buffer,
                                                place_arg(&result, type))
                           : tenon_vec_axpy_norm(stream, y.buffer, factor, x.buffer,
                                                 place_arg(&result, real_type(type))));
        assert_ok(tenon_vec_axpy(stream, plain.buffer, factor, x.buffer));
        sample_fetch(&y);
        sample_fetch(&plain);
        for (int64_t i = 0; i < where.count; ++i)
            assert_exactly("a fused axpy", type, y.values[i], plain.values[i]);
        assert_reduced(step < 2 ? DOT : NORM_2, other, &y, place_value(&result));
    }
    sample_free(&x);
    sample_free(&y);
    sample_free(&z);
    sample_free(&plain);
}

static void check_dots(tenon_type type, shape where, size_t count)
{
    sample y = sample_make("y", type, where, 1);
    sample on_device = sample_make("results", type, (shape){(int64_t)count, 1}, 2);
    sample x[MOST_DOTS];
    tenon_buffer xs[MOST_DOTS];
    for (size_t k = 0; k < count; ++k) {
        x[k] = sample_make("x", type, where, 3 + k);
        xs[k] = x[k].buffer;
    }
    void *on_host = test_malloc(count * tenon_type_size(type));
    assert_ok(tenon_vec_dotus(stream, count, xs, y.buffer, tenon_arg_result(type, on_host)));
    for (size_t k = 0; k < count; ++k)
        assert_reduced(DOTU, &x[k], &y, read_number(type, on_host, (int64_t)k));
    assert_ok(tenon_vec_dots(stream, count, xs, y.buffer, tenon_arg_result(type, on_host)));
    assert_ok(tenon_vec_dots(stream, count, xs, y.buffer, TENON_ARG(on_device.buffer)));
    sample_fetch(&on_device);
    for (size_t k = 0; k < count; ++k) {
        assert_reduced(DOT, &x[k], &y, on_device.values[k]);
        assert_exactly("dots", type, read_number(type, on_host, (int64_t)k), on_device.values[k]);
        sample_free(&x[k]);
    }
    test_free(on_host);
    sample_free(&y);
    sample_free(&on_device);
}

static void check_three_dots(tenon_type type, shape where)
{
    check_dots(type, where, 3);
}

static void check_everywhere(void (*check)(tenon_type type, shape where))
{
    for (int mode = TENON_VEC_REPRODUCIBLE; mode >= TENON_VEC_FAST; --mode) {
        assert_ok(tenon_vec_set_mode(device, (tenon_vec_mode)mode));
        EACH_TYPE(type)
        {
            for (size_t i = 0; i < SHAPE_COUNT; ++i)
                check(type, shapes[i]);
        }
    }
}

static void reductions_agree_with_the_reference_and_repeat_their_bits(void **state)
{
    (void)state;
    check_everywhere(check_plain);
}

static void fused_forms_update_and_then_reduce(void **state)
{
    (void)state;
    check_everywhere(check_fused);
}

static void dots_takes_any_number_of_vectors(void **state)
{
    (void)state;
    static const size_t counts[] = {0, 1, 8, 9, MOST_DOTS};
    check_everywhere(check_three_dots);
    EACH_TYPE(type)
    {
        for (size_t i = 0; i < COUNT_OF(counts); ++i)
            check_dots(type, (shape){531, 1}, counts[i]);
    }
}

/* Long enough that a GPU's threads each go round several times. Every sum here is exact. */
static void a_long_vector_has_each_element_counted_once(void **state)
{
    (void)state;
    const int64_t side = support_size(device, 2897, 397);
    tenon_buffer x;
    float sum = 0, dot = 0, norm = 0;
    assert_ok(tenon_alloc(stream, "x", TENON_F32, side * side, &x));
    assert_ok(tenon_vec_set(stream, x, TENON_ARG(1)));
    for (int mode = TENON_VEC_REPRODUCIBLE; mode >= TENON_VEC_FAST; --mode) {
        assert_ok(tenon_vec_set_mode(device, (tenon_vec_mode)mode));
        assert_ok(tenon_vec_scale(stream, x, TENON_ARG(-1)));
        assert_ok(tenon_vec_sum(stream, x, TENON_ARG(&sum)));
        assert_ok(tenon_vec_dot(stream, x, x, TENON_ARG(&dot)));
        assert_ok(tenon_vec_norm(stream, x, TENON_NORM_2, TENON_ARG(&norm)));
        assert_exactly("sum", TENON_F32, sum, mode == TENON_VEC_FAST ? x.count : -x.count);
        assert_exactly("dot", TENON_F32, dot, x.count);
        assert_near("norm", TENON_F32, norm, side, 6 * roundoff(TENON_F32) * side);
    }
    assert_ok(tenon_free(stream, x));
}

int run_reductions(void)
{
    const struct CMUnitTest reductions[] = {
        cmocka_unit_test(reductions_agree_with_the_reference_and_repeat_their_bits),
        cmocka_unit_test(fused_forms_update_and_then_reduce),
        cmocka_unit_test(dots_takes_any_number_of_vectors),
        cmocka_unit_test(a_long_vector_has_each_element_counted_once),
    };
    return cmocka_run_group_tests(reductions, NULL, NULL);
}
