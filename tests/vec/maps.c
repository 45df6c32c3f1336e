/* Every elementwise operation beside a long double reference, within the bounds of docs/vec.md. */
#include "fixture.h"

typedef struct inputs {
    number x, y, z, alpha, beta, gamma;
} inputs;

typedef struct operands {
    tenon_buffer x, y, z;
    tenon_arg alpha, beta, gamma;
} operands;

/* The output is z. Each bound is in roundoffs of the sum of the magnitudes of the terms. */
/* clang-format off */
#define OPERATIONS(X)                                                                              \
    X(set,        0, (stream, o.z, o.alpha),                 i.alpha, 0, 0)                        \
    X(copy,       0, (stream, o.z, o.x),                     i.x, 0, 0)                            \
    X(scale,      3, (stream, o.z, o.alpha),                 i.alpha * i.z, 0, 0)                  \
    X(shift,      1, (stream, o.z, o.alpha),                 i.z, i.alpha, 0)                      \
    X(multiply,   3, (stream, o.z, o.x, o.y),                i.x * i.y, 0, 0)                      \
    X(divide,     8, (stream, o.z, o.x, o.y),                i.x / i.y, 0, 0)                      \
    X(minimum,    0, (stream, o.z, o.x, o.y),               fminl(creall(i.x), creall(i.y)), 0, 0) \
    X(maximum,    0, (stream, o.z, o.x, o.y),               fmaxl(creall(i.x), creall(i.y)), 0, 0) \
    X(conjugate,  0, (stream, o.z, o.x),                     conjl(i.x), 0, 0)                     \
    X(abs,        8, (stream, o.z, o.x),                     cabsl(i.x), 0, 0)                     \
    X(reciprocal, 8, (stream, o.z, o.x),                     1 / i.x, 0, 0)                        \
    X(sqrt,      16, (stream, o.z, o.x),                     csqrtl(i.x), 0, 0)                    \
    X(exp,       16, (stream, o.z, o.x),                     cexpl(i.x), 0, 0)                     \
    X(log,       16, (stream, o.z, o.x),                     clogl(i.x), 0, 0)                     \
    X(pow,       32, (stream, o.z, o.x, o.alpha),            cpowl(i.x, i.alpha), 0, 0)            \
    X(axpy,       4, (stream, o.z, o.alpha, o.x),            i.alpha * i.x, i.z, 0)                \
    X(aypx,       4, (stream, o.z, o.alpha, o.x),            i.alpha * i.z, i.x, 0)                \
    X(axpby,      4, (stream, o.z, o.alpha, o.x, o.beta),    i.alpha * i.x, i.beta * i.z, 0)       \
    X(waxpy,      4, (stream, o.z, o.alpha, o.x, o.y),       i.alpha * i.x, i.y, 0)                \
    X(axpbypcz,   5, (stream, o.z, o.alpha, o.x, o.beta, o.y, o.gamma),                            \
                                                    i.alpha * i.x, i.beta * i.y, i.gamma * i.z)
/* clang-format on */

static long double magnitude(number z)
{
    return sqrtl(creall(z) * creall(z) + cimagl(z) * cimagl(z));
}

#define DEFINE(name, roundoffs, arguments, first, second, third) \
    static tenon_status run_##name(operands o)                   \
    {                                                            \
        return tenon_vec_##name arguments;                       \
    }                                                            \
    static number expect_##name(inputs i, long double *size)     \
    {                                                            \
        const number a = (first), b = (second), c = (third);     \
        *size = magnitude(a) + magnitude(b) + magnitude(c);      \
        return a + b + c;                                        \
    }
OPERATIONS(DEFINE)

#define ROW(name, roundoffs, ...) {#name, roundoffs, run_##name, expect_##name},
static const struct operation {
    const char *name;
    int roundoffs;
    tenon_status (*run)(operands o);
    number (*expect)(inputs i, long double *size);
} operations[] = {OPERATIONS(ROW)};

typedef enum variation {
    HOST_SCALARS,
    REAL_SCALARS,
    DEVICE_SCALARS,
    IN_PLACE
} variation;

static bool needs_positive(const struct operation *operation)
{
    return operation->run == run_sqrt || operation->run == run_log || operation->run == run_pow;
}

static tenon_arg scalar_at(const sample *scalars, int64_t index, variation how)
{
    tenon_buffer one;
    assert_ok(tenon_buffer_slice(scalars->buffer, index, 1, &one));
    return how == DEVICE_SCALARS ? TENON_ARG(one) : host_scalar(one.type, scalars->values[index]);
}

static void check(const struct operation *operation, tenon_type type, shape where, variation how)
{
    sample x = sample_make("x", type, where, 1);
    sample y = sample_make("y", type, (shape){where.count, where.offset / 2}, 2);
    sample z = sample_make("z", type, where, 3);
    sample scalars =
        sample_make("scalars", how == REAL_SCALARS ? real_type(type) : type, (shape){3, 1}, 4);
    sample *input = how == IN_PLACE ? &z : &x;
    for (int64_t k = 0; k < where.count && needs_positive(operation) && !is_complex(type); ++k)
        input->values[k] = fabsl(creall(input->values[k]));
    sample_store(input);

    assert_ok(
        operation->run((operands){input->buffer, y.buffer, z.buffer, scalar_at(&scalars, 0, how),
                                  scalar_at(&scalars, 1, how), scalar_at(&scalars, 2, how)}));
    sample found = {z.buffer, z.whole, test_calloc((size_t)where.count + 1, sizeof(number))};
    sample_fetch(&found);
    for (int64_t k = 0; k < where.count; ++k) {
        const inputs in = {input->values[k],  y.values[k],       z.values[k],
                           scalars.values[0], scalars.values[1], scalars.values[2]};
        long double size = 0;
        const number expected = operation->expect(in, &size);
        if (operation->run == run_pow)
            size *= 1 + magnitude(in.alpha * clogl(in.x));
        assert_near(operation->name, type, found.values[k], expected,
                    operation->roundoffs * roundoff(type) * size);
    }
    test_free(found.values);
    sample_free(&x);
    sample_free(&y);
    sample_free(&z);
    sample_free(&scalars);
}

static void check_all(shape where, variation how)
{
    EACH_TYPE(type)
    {
        for (size_t i = 0; i < COUNT_OF(operations); ++i)
            check(&operations[i], type, where, how);
    }
}

static void operations_agree_with_the_reference_at_every_shape(void **state)
{
    (void)state;
    for (size_t i = 0; i < SHAPE_COUNT; ++i)
        check_all(shapes[i], HOST_SCALARS);
}

static void scalars_may_be_real_or_on_the_device(void **state)
{
    (void)state;
    check_all((shape){531, 1}, REAL_SCALARS);
    check_all((shape){531, 1}, DEVICE_SCALARS);
}

static void the_output_may_be_an_input(void **state)
{
    (void)state;
    check_all((shape){531, 2}, IN_PLACE);
}

static void check_swap(tenon_type type, shape where)
{
    sample all[] = {sample_make("x", type, where, 1), sample_make("y", type, where, 2),
                    sample_make("old x", type, where, 1), sample_make("old y", type, where, 2)};
    assert_ok(tenon_vec_swap(stream, all[0].buffer, all[1].buffer));
    assert_ok(tenon_vec_swap(stream, all[0].buffer, all[0].buffer));
    for (size_t i = 0; i < 2; ++i) {
        sample_fetch(&all[i]);
        for (int64_t k = 0; k < where.count; ++k)
            assert_exactly("swap", type, all[i].values[k], all[3 - i].values[k]);
    }
    for (size_t i = 0; i < COUNT_OF(all); ++i)
        sample_free(&all[i]);
}

static void swap_exchanges_the_vectors(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        for (size_t i = 0; i < SHAPE_COUNT; ++i)
            check_swap(type, shapes[i]);
    }
}

enum {
    MOST_TERMS = 19
};

static void check_axpys(tenon_type type, shape where, size_t count)
{
    sample y = sample_make("y", type, where, 1);
    sample old = sample_make("old y", type, where, 1);
    sample scalars = sample_make("alphas", type, (shape){MOST_TERMS, 0}, 2);
    sample x[MOST_TERMS];
    tenon_buffer xs[MOST_TERMS];
    tenon_arg alphas[MOST_TERMS];
    for (size_t k = 0; k < count; ++k) {
        x[k] = sample_make("x", type, where, 3 + k);
        xs[k] = x[k].buffer;
        alphas[k] = scalar_at(&scalars, (int64_t)k, k % 3 ? HOST_SCALARS : DEVICE_SCALARS);
    }
    assert_ok(tenon_vec_axpys(stream, y.buffer, count, alphas, xs));
    sample_fetch(&y);
    for (int64_t i = 0; i < where.count; ++i) {
        number expected = old.values[i];
        long double size = magnitude(expected);
        for (size_t k = 0; k < count; ++k) {
            expected += scalars.values[k] * x[k].values[i];
            size += magnitude(scalars.values[k] * x[k].values[i]);
        }
        assert_near("axpys", type, y.values[i], expected, (count + 3) * roundoff(type) * size);
    }
    for (size_t k = 0; k < count; ++k)
        sample_free(&x[k]);
    sample_free(&y);
    sample_free(&old);
    sample_free(&scalars);
}

static void axpys_adds_any_number_of_vectors(void **state)
{
    (void)state;
    static const size_t counts[] = {0, 1, 8, 9, MOST_TERMS};
    EACH_TYPE(type)
    {
        for (size_t i = 0; i < SHAPE_COUNT; ++i)
            check_axpys(type, shapes[i], 3);
        for (size_t i = 0; i < COUNT_OF(counts); ++i)
            check_axpys(type, (shape){531, 1}, counts[i]);
    }
}

int run_maps(void)
{
    const struct CMUnitTest maps[] = {
        cmocka_unit_test(operations_agree_with_the_reference_at_every_shape),
        cmocka_unit_test(scalars_may_be_real_or_on_the_device),
        cmocka_unit_test(the_output_may_be_an_input),
        cmocka_unit_test(swap_exchanges_the_vectors),
        cmocka_unit_test(axpys_adds_any_number_of_vectors),
    };
    return cmocka_run_group_tests(maps, NULL, NULL);
}
