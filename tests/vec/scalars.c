/* What a scalar operand means: quotients on the device, conversions, and zero. */
#include "fixture.h"

static tenon_buffer element(const sample *from, int64_t index)
{
    tenon_buffer one;
    assert_ok(tenon_buffer_slice(from->buffer, index, 1, &one));
    return one;
}

static number value_of(tenon_type type, tenon_arg scalar)
{
    sample x = sample_make("x", type, (shape){1, 0}, 1);
    assert_ok(tenon_vec_set(stream, x.buffer, scalar));
    sample_fetch(&x);
    const number value = x.values[0];
    sample_free(&x);
    return value;
}

static void check_quotient(tenon_type type, tenon_vec_quotient quotient, number expected)
{
    assert_near("a quotient", type, value_of(type, tenon_vec_scalar(&quotient)), expected,
                8 * roundoff(type) * cabsl(expected));
}

static void a_quotient_is_worked_out_on_the_device(void **state)
{
    (void)state;
    const tenon_buffer one = {0};
    EACH_TYPE(type)
    {
        const long double huge = is_double(type) ? 1e300L : 1e36L;
        const number values[] = {3 + 4 * I, 0.5 - 7 * I, -9 + 2 * I, huge + huge * I, 2 * huge};
        sample s = sample_of("scalars", type, COUNT_OF(values), values);
        sample real = sample_of("real", real_type(type), 1, (number[]){8});
        const number *v = s.values;
        check_quotient(type, (tenon_vec_quotient){-1, element(&s, 0), one}, -v[0]);
        check_quotient(type, (tenon_vec_quotient){2, element(&s, 0), element(&s, 1)},
                       2 * v[0] / v[1]);
        check_quotient(type, (tenon_vec_quotient){1, element(&s, 1), element(&s, 2)}, v[1] / v[2]);
        check_quotient(type, (tenon_vec_quotient){1, element(&s, 4), element(&s, 3)}, v[4] / v[3]);
        check_quotient(type, (tenon_vec_quotient){1, one, real.buffer}, 0.125);
        check_quotient(type, (tenon_vec_quotient){1, real.buffer, element(&s, 0)}, 8 / v[0]);
        check_quotient(type, (tenon_vec_quotient){5, one, one}, 5);
        sample_free(&s);
        sample_free(&real);
    }
}

static void only_zero_over_zero_is_zero(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        sample s = sample_of("scalars", type, 3, (number[]){0, 1, NAN});
        const tenon_vec_quotient still = {1, element(&s, 0), element(&s, 0)};
        const tenon_vec_quotient breakdown = {1, element(&s, 1), element(&s, 0)};
        const tenon_vec_quotient unknown = {1, element(&s, 0), element(&s, 2)};
        assert_exactly("0 / 0", type, value_of(type, tenon_vec_scalar(&still)), 0);
        assert_true(isinf(creall(value_of(type, tenon_vec_scalar(&breakdown)))));
        assert_true(isnan(creall(value_of(type, tenon_vec_scalar(&unknown)))));
        sample_free(&s);
    }
}

static void host_values_convert_to_the_type_of_the_vector(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        assert_exactly("an int", type, value_of(type, TENON_ARG(-3)), -3);
        assert_exactly("a float", type, value_of(type, TENON_ARG(0.25F)), 0.25);
        assert_exactly("a complex", type, value_of(type, TENON_ARG((double complex)1.5)), 1.5);
    }
}

static void a_vector_with_a_zero_coefficient_is_not_read(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        sample x = sample_of("x", type, 1, (number[]){3});
        sample y = sample_of("y", type, 1, (number[]){NAN});
        sample junk = sample_of("junk", type, 1, (number[]){NAN});
        sample zero = sample_of("zero", type, 1, (number[]){0});
        assert_ok(tenon_vec_axpby(stream, y.buffer, TENON_ARG(2), x.buffer, TENON_ARG(0)));
        assert_ok(tenon_vec_axpy(stream, y.buffer, TENON_ARG(zero.buffer), junk.buffer));
        assert_ok(tenon_vec_aypx(stream, junk.buffer, TENON_ARG(0), y.buffer));
        sample_fetch(&junk);
        assert_exactly("a sum", type, junk.values[0], 6);
        sample_free(&x);
        sample_free(&y);
        sample_free(&junk);
        sample_free(&zero);
    }
}

static void a_real_factor_scales_each_part_alone(void **state)
{
    (void)state;
    sample x = sample_of("x", TENON_C64, 2, (number[]){make_number(INFINITY, 1), NAN});
    assert_ok(tenon_vec_scale(stream, x.buffer, TENON_ARG(2.0)));
    assert_ok(tenon_vec_scale(stream, element(&x, 1), TENON_ARG(0.0)));
    sample_fetch(&x);
    assert_exactly("scale", TENON_C64, x.values[0], make_number(INFINITY, 2));
    assert_exactly("scale", TENON_C64, x.values[1], NAN);
    sample_free(&x);
}

typedef enum scaling {
    SCALE,
    AXPY,
    AYPX,
    WAXPY,
    AXPBY,
    AXPBYPCZ,
    AXPYS,
    AXPY_DOT,
    AXPY_NORM,
    SCALING_COUNT
} scaling;

/* Leaves alpha * y in y, by one operation. Any other term adds nothing, but has a complex
 * coefficient. `zero` holds zeros, and may be overwritten. */
static tenon_status scale_by(scaling how, tenon_buffer y, tenon_arg alpha, tenon_buffer zero)
{
    const tenon_arg other = host_scalar(y.type, make_number(0, 0));
    place result;
    if (how == SCALE)
        return tenon_vec_scale(stream, y, alpha);
    if (how == AYPX)
        return tenon_vec_aypx(stream, y, alpha, zero);
    if (how == WAXPY)
        return tenon_vec_waxpy(stream, y, alpha, y, zero);
    if (how == AXPBY)
        return tenon_vec_axpby(stream, y, other, zero, alpha);
    if (how == AXPBYPCZ)
        return tenon_vec_axpbypcz(stream, y, alpha, y, host_scalar(y.type, 1 + I), zero, other);
    if (how == AXPY)
        assert_ok(tenon_vec_axpy(stream, zero, alpha, y));
    if (how == AXPYS)
        assert_ok(
            tenon_vec_axpys(stream, zero, 2, (tenon_arg[]){other, alpha}, (tenon_buffer[]){y, y}));
    if (how == AXPY_DOT)
        assert_ok(tenon_vec_axpy_dot(stream, zero, alpha, y, y, place_arg(&result, y.type)));
    if (how == AXPY_NORM)
        assert_ok(
            tenon_vec_axpy_norm(stream, zero, alpha, y, place_arg(&result, real_type(y.type))));
    return tenon_vec_copy(stream, y, zero);
}

static void check_doubling(tenon_type type, scaling how, tenon_arg two)
{
    const number values[] = {make_number(INFINITY, 1), make_number(3, -INFINITY),
                             make_number(NAN, 5), make_number(-0.0, -7), make_number(-1, -0.0)};
    const shape where = {1003, 0}; /* whole blocks, and a part of one */
    sample y = sample_make("y", type, where, 1), zero = sample_make("zero", type, where, 2);
    for (int64_t i = 0; i < where.count; ++i) {
        y.values[i] = values[i % COUNT_OF(values)];
        zero.values[i] = make_number(-0.0, -0.0);
    }
    sample_store(&y);
    sample_store(&zero);
    assert_ok(scale_by(how, y.buffer, two, zero.buffer));
    sample_fetch(&y);
    for (int64_t i = 0; i < where.count; ++i) {
        const number before = values[i % COUNT_OF(values)];
        assert_exactly("twice", type, y.values[i],
                       make_number(2 * creall(before), 2 * cimagl(before)));
    }
    if (how == SCALE)
        assert_true(signbit(creall(y.values[3])) && signbit(cimagl(y.values[4])));
    sample_free(&y);
    sample_free(&zero);
}

static void a_complex_scalar_with_no_imaginary_part_scales_as_a_real_one(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        if (!is_complex(type))
            continue;
        sample s = sample_of("scalars", type, 3, (number[]){2, 6, make_number(-3, -0.0)});
        const tenon_vec_quotient quotient = {-1, element(&s, 1), element(&s, 2)};
        const tenon_arg twos[] = {TENON_ARG(2), host_scalar(type, 2),
                                  host_scalar(type, make_number(2, -0.0)),
                                  tenon_arg_buffer(element(&s, 0)), tenon_vec_scalar(&quotient)};
        for (size_t two = 0; two < COUNT_OF(twos); ++two) {
            for (scaling how = SCALE; how < SCALING_COUNT; ++how)
                check_doubling(type, how, twos[two]);
        }
        sample_free(&s);
    }
}

static void an_infinite_quotient_of_real_values_is_real(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        sample s = sample_of("scalars", type, 3, (number[]){INFINITY, 2, 0});
        const tenon_vec_quotient quotients[] = {{1, element(&s, 0), element(&s, 1)},
                                                {1, element(&s, 1), element(&s, 2)},
                                                {.factor = INFINITY, .numerator = element(&s, 1)}};
        for (size_t i = 0; i < COUNT_OF(quotients); ++i)
            assert_exactly("a quotient", type, value_of(type, tenon_vec_scalar(&quotients[i])),
                           INFINITY);
        sample_free(&s);
    }
    sample z = sample_of("z", TENON_C64, 2, (number[]){make_number(INFINITY, 6), 2});
    const tenon_vec_quotient half = {1, element(&z, 0), element(&z, 1)};
    assert_exactly("a half", TENON_C64, value_of(TENON_C64, tenon_vec_scalar(&half)),
                   make_number(INFINITY, 3));
    sample_free(&z);
}

int run_scalars(void)
{
    const struct CMUnitTest scalars[] = {
        cmocka_unit_test(a_quotient_is_worked_out_on_the_device),
        cmocka_unit_test(only_zero_over_zero_is_zero),
        cmocka_unit_test(host_values_convert_to_the_type_of_the_vector),
        cmocka_unit_test(a_vector_with_a_zero_coefficient_is_not_read),
        cmocka_unit_test(a_real_factor_scales_each_part_alone),
        cmocka_unit_test(a_complex_scalar_with_no_imaginary_part_scales_as_a_real_one),
        cmocka_unit_test(an_infinite_quotient_of_real_values_is_real),
    };
    return cmocka_run_group_tests(scalars, NULL, NULL);
}
