/* Reductions over a vector that is shared unevenly, with nothing for the second rank of several. */
#include "fixture.h"

#include <fenv.h>
#include <float.h>
#include <math.h>

static int64_t share_start(int owner, int64_t count)
{
    const int64_t holders = size > 2 ? size - 1 : size, place = owner - (size > 2 && owner > 1);
    return count * place * place / (holders * holders);
}

static tenon_buffer share(tenon_type type, int64_t count, const void *whole)
{
    const int64_t first = share_start(rank, count);
    return support_upload(stream, "x", type, share_start(rank + 1, count) - first,
                          (const char *)whole + (size_t)first * tenon_type_size(type));
}

static double norm_of(tenon_buffer x, tenon_norm kind)
{
    double norm = -1;
    assert_ok(tenon_mpi_norm(stream, mpi, x, kind, TENON_ARG(&norm)));
    return norm;
}

static void set_mode(tenon_vec_mode mode)
{
    assert_ok(tenon_vec_set_mode(tenon_stream_device(stream), mode));
}

static void each_reduction_gives_the_value_of_the_whole_vector(void **state)
{
    (void)state;
    const tenon_buffer x = share(TENON_F64, 8, (const double[]){1, -4, 2, 4, -4, 4, 3, -1.5});
    const tenon_buffer y = share(TENON_F64, 8, (const double[]){1, 2, 3, 4, 5, 6, 7, 8});
    for (int mode = TENON_VEC_REPRODUCIBLE; mode >= TENON_VEC_FAST; --mode) {
        double value = 0;
        int64_t index = 0;
        set_mode((tenon_vec_mode)mode);
        assert_ok(tenon_mpi_sum(stream, mpi, x, TENON_ARG(&value)));
        assert_true(value == 4.5);
        assert_ok(tenon_mpi_dot(stream, mpi, x, y, TENON_ARG(&value)));
        assert_true(value == 28);
        assert_true(norm_of(x, TENON_NORM_1) == 23.5);
        assert_true(fabs(norm_of(x, TENON_NORM_2) - sqrt(80.25)) < 1e-14);
        assert_true(norm_of(x, TENON_NORM_INFINITY) == 4);
        assert_ok(tenon_mpi_min(stream, mpi, x, TENON_ARG(&value), TENON_ARG(&index)));
        assert_true(value == -4 && index == 1);
        assert_ok(tenon_mpi_max(stream, mpi, x, TENON_ARG(&value), TENON_ARG(&index)));
        assert_true(value == 4 && index == 3);
    }
    assert_ok(tenon_free(stream, x));
    assert_ok(tenon_free(stream, y));
}

static void complex_floats_reduce_into_a_buffer(void **state)
{
    (void)state;
    const tenon_buffer x = share(TENON_C64, 3, (const float[]){1, 2, 0, 3, -1, 1});
    const tenon_buffer result = support_upload(stream, "result", TENON_C64, 1, (float[]){9, 9});
    assert_ok(tenon_mpi_dot(stream, mpi, x, x, TENON_ARG(result)));
    fixture_expect(result, (const float[]){16, 0});
    assert_ok(tenon_mpi_dotu(stream, mpi, x, x, TENON_ARG(result)));
    fixture_expect(result, (const float[]){-12, 2});
    assert_ok(tenon_free(stream, x));
    assert_ok(tenon_free(stream, result));
}

enum {
    MOST_DOTS = 70
};

/* Vector k is k + 1 times (1 + 2i, 3i, -1 + i), and y is (1, i, 2). As real vectors they are the
 * parts of those. So result k is k + 1 times `unit`. */
static void check_dots(tenon_type type, size_t count, bool conjugates)
{
    static const double x[] = {1, 2, 0, 3, -1, 1}, y[] = {1, 0, 0, 1, 2, 0};
    const bool is_complex = type == TENON_C128;
    const double unit[] = {conjugates ? 2 : -4, conjugates ? -4 : 4};
    double expected[2 * MOST_DOTS], found[2 * MOST_DOTS], wide[6];
    float expected_narrow[MOST_DOTS], narrow[6];
    tenon_buffer vectors[MOST_DOTS + 1], results;
    for (size_t k = 0; k <= count; ++k) {
        for (int i = 0; i < 6; ++i)
            narrow[i] = (float)(wide[i] = k < count ? (double)(k + 1) * x[i] : y[i]);
        vectors[k] = is_complex ? share(type, 3, wide) : share(type, 6, narrow);
    }
    for (size_t k = 0; k < count; ++k) {
        expected[2 * k] = (double)(k + 1) * unit[0];
        expected[2 * k + 1] = (double)(k + 1) * unit[1];
        expected_narrow[k] = (float)(2 * (k + 1));
    }
    const void *wanted = is_complex ? (void *)expected : expected_narrow;
    assert_ok(tenon_alloc(stream, "results", type, (int64_t)count, &results));
    for (int on_host = 0; on_host < 2; ++on_host)
        assert_ok((conjugates ? tenon_mpi_dots : tenon_mpi_dotus)(
            stream, mpi, count, vectors, vectors[count],
            on_host ? tenon_arg_result(type, found) : TENON_ARG(results)));
    assert_memory_equal(found, wanted, count * tenon_type_size(type));
    fixture_expect(results, wanted);
    assert_ok(tenon_free(stream, results));
    for (size_t k = 0; k <= count; ++k)
        assert_ok(tenon_free(stream, vectors[k]));
}

/* The counts lie on both sides of what the first message holds. */
static void many_dots_give_the_values_of_the_whole_vectors(void **state)
{
    (void)state;
    set_mode(TENON_VEC_REPRODUCIBLE);
    check_dots(TENON_C128, 4, true);
    check_dots(TENON_C128, 9, false);
    check_dots(TENON_F32, 5, true);
    set_mode(TENON_VEC_FAST);
    check_dots(TENON_F32, 0, true);
    check_dots(TENON_F32, 64, true);
    check_dots(TENON_F32, 65, false);
    check_dots(TENON_C128, 32, false);
    check_dots(TENON_C128, MOST_DOTS, true);
}

static void ranks_that_differ_in_their_dots_are_all_refused(void **state)
{
    (void)state;
    const tenon_status refused = TENON_ERROR_INVALID_ARGUMENT;
    const bool errs = rank == size - 1;
    tenon_buffer xs[MOST_DOTS];
    double found[MOST_DOTS] = {7};
    const tenon_arg results = tenon_arg_result(TENON_F64, found);
    const tenon_buffer y = support_upload(stream, "y", TENON_F64, 1, (const double[]){1});
    for (size_t k = 0; k < MOST_DOTS; ++k)
        xs[k] = y;
    assert_fails(tenon_mpi_dots(stream, mpi, MOST_DOTS, errs ? NULL : xs, y, results), refused,
                 fixture_blame(size - 1), "\"xs\" is null");
    assert_fails(tenon_mpi_dotus(stream, mpi, 2, xs, y, errs ? TENON_ARG(y) : results), refused,
                 fixture_blame(size - 1), "\"results\"", "a buffer of 2");
    if (size > 1) {
        assert_fails(tenon_mpi_dots(stream, mpi, errs ? MOST_DOTS : 2, xs, y, results), refused,
                     "each of 70 vectors", "each of 2 vectors");
        assert_fails(errs ? tenon_mpi_sum(stream, mpi, y, results)
                          : tenon_mpi_dots(stream, mpi, MOST_DOTS, xs, y, results),
                     refused, "fast sum", "each of 70 vectors");
    }
    assert_true(found[0] == 7);
    assert_ok(tenon_free(stream, y));
}

static void extremes_and_empty_vectors_follow_the_rules_of_vec(void **state)
{
    (void)state;
    const tenon_buffer vectors[] = {
        share(TENON_F64, 4, (const double[]){INFINITY, 1, NAN, NAN}),
        share(TENON_F64, 2, (const double[]){-INFINITY, -INFINITY}),
        share(TENON_F64, 4, (const double[]){0x3p1020, 0, 0, 0x4p1020}),
        share(TENON_F64, 4, (const double[]){0x3p-1020, 0, 0, 0x4p-1020}),
        share(TENON_F64, 0, &rank)};
    double value = 0;
    int64_t index = 0;
    assert_ok(tenon_mpi_max(stream, mpi, vectors[0], TENON_ARG(&value), TENON_ARG(&index)));
    assert_true(isnan(value) && index == 2);
    assert_true(isnan(norm_of(vectors[0], TENON_NORM_2)));
    assert_true(isnan(norm_of(vectors[0], TENON_NORM_INFINITY)));
    assert_ok(tenon_mpi_max(stream, mpi, vectors[1], TENON_ARG(&value), TENON_ARG(&index)));
    assert_true(value == -INFINITY && index == 0);
    assert_true(fabs(norm_of(vectors[2], TENON_NORM_2) / 0x5p1020 - 1) < 4 * DBL_EPSILON);
    assert_true(fabs(norm_of(vectors[3], TENON_NORM_2) / 0x5p-1020 - 1) < 4 * DBL_EPSILON);
    assert_ok(tenon_mpi_min(stream, mpi, vectors[4], TENON_ARG(&value), TENON_ARG(&index)));
    assert_true(value == INFINITY && index == -1);
    assert_true(norm_of(vectors[4], TENON_NORM_2) == 0);
    for (size_t i = 0; i < COUNT_OF(vectors); ++i)
        assert_ok(tenon_free(stream, vectors[i]));
}

/* The terms are multiples of 2^-52 below 1, so integers hold their exact sums. */
static void reproducible_bits_do_not_depend_on_the_ranks(void **state)
{
    (void)state;
    static double whole[1000];
    int64_t exact_sum = 0, exact_norm = 0;
    uint64_t seed = 8;
    for (size_t i = 0; i < COUNT_OF(whole); ++i) {
        const int64_t term = (int64_t)(support_random(&seed) >> 11) - ((int64_t)1 << 52);
        whole[i] = (double)term * 0x1p-52;
        exact_sum += term;
        exact_norm += llabs(term);
    }
    const tenon_buffer x = share(TENON_F64, COUNT_OF(whole), whole);
    const tenon_buffer all = support_upload(stream, "all", TENON_F64, COUNT_OF(whole), whole);
    double found = 0, on_one_rank = 0;
    set_mode(TENON_VEC_REPRODUCIBLE);
    assert_ok(tenon_mpi_sum(stream, mpi, x, TENON_ARG(&found)));
    assert_true(found == (double)exact_sum * 0x1p-52);
    assert_true(norm_of(x, TENON_NORM_1) == (double)exact_norm * 0x1p-52);
    assert_ok(tenon_mpi_dot(stream, mpi, x, x, TENON_ARG(&found)));
    assert_ok(tenon_vec_dot(stream, all, all, TENON_ARG(&on_one_rank)));
    assert_true(found == on_one_rank);
    assert_ok(tenon_vec_norm(stream, all, TENON_NORM_2, TENON_ARG(&on_one_rank)));
    assert_true(norm_of(x, TENON_NORM_2) == on_one_rank);
    set_mode(TENON_VEC_FAST);

    assert_ok(tenon_mpi_sum(stream, mpi, x, TENON_ARG(&found)));
    double first = found;
    MPI_Bcast(&first, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    assert_true(found == first);
    assert_ok(tenon_free(stream, x));
    assert_ok(tenon_free(stream, all));
}

static void the_callers_rounding_and_traps_change_no_result(void **state)
{
    (void)state;
    const double small = rank == 0 ? 1 : 0x1p-80, huge = rank == 0 ? INFINITY : -INFINITY;
    const tenon_buffer x = support_upload(stream, "x", TENON_F64, 1, &small);
    const tenon_buffer y = support_upload(stream, "y", TENON_F64, 1, &huge);
    double near_one = 0, undefined = 0;
    assert_int_equal(fesetround(FE_UPWARD), 0);
    (void)feenableexcept(FE_INVALID);
    assert_ok(tenon_mpi_sum(stream, mpi, x, TENON_ARG(&near_one)));
    assert_ok(tenon_mpi_sum(stream, mpi, y, TENON_ARG(&undefined)));
    assert_int_equal(fegetround(), FE_UPWARD);
    assert_int_equal(fesetenv(FE_DFL_ENV), 0);
    assert_true(near_one == 1);
    assert_true(size > 1 ? isnan(undefined) : isinf(undefined));
    assert_ok(tenon_free(stream, x));
    assert_ok(tenon_free(stream, y));
}

static void one_ranks_mistake_fails_the_reduction_on_all(void **state)
{
    (void)state;
    const tenon_status refused = TENON_ERROR_INVALID_ARGUMENT;
    const tenon_buffer x = support_upload(stream, "x", TENON_F64, 1, (const double[]){1});
    const bool errs = rank == size - 1;
    double value = 7;
    float narrow = 7;
    assert_fails(tenon_mpi_sum(stream, mpi, x, errs ? TENON_ARG(&narrow) : TENON_ARG(&value)),
                 refused, fixture_blame(size - 1), "\"result\"", "double");
    assert_fails(tenon_mpi_norm(stream, mpi, x, (tenon_norm)(errs ? 9 : 1), TENON_ARG(&value)),
                 refused, fixture_blame(size - 1), "kind");
    const tenon_buffer freed = support_upload(stream, "freed", TENON_F64, 1, &value);
    assert_ok(tenon_free(stream, freed));
    assert_fails(tenon_mpi_sum(stream, mpi, x, errs ? TENON_ARG(freed) : TENON_ARG(&value)),
                 TENON_ERROR_STALE_HANDLE, fixture_blame(size - 1));
    if (size > 1) {
        assert_fails(
            tenon_mpi_norm(stream, mpi, x, errs ? TENON_NORM_2 : TENON_NORM_1, TENON_ARG(&value)),
            refused, fixture_blame(size - 1), "2-norm", "1-norm");
        set_mode(errs ? TENON_VEC_REPRODUCIBLE : TENON_VEC_FAST);
        assert_fails(tenon_mpi_sum(stream, mpi, x, TENON_ARG(&value)), refused, "reproducible sum",
                     "fast sum");
        set_mode(TENON_VEC_FAST);
    }
    assert_true(value == 7 && narrow == 7);
    assert_ok(tenon_mpi_sum(stream, mpi, x, TENON_ARG(&value)));
    assert_true(value == size);
    assert_ok(tenon_free(stream, x));
}

int run_reductions(void)
{
    const struct CMUnitTest reductions[] = {
        cmocka_unit_test(each_reduction_gives_the_value_of_the_whole_vector),
        cmocka_unit_test(complex_floats_reduce_into_a_buffer),
        cmocka_unit_test(many_dots_give_the_values_of_the_whole_vectors),
        cmocka_unit_test(ranks_that_differ_in_their_dots_are_all_refused),
        cmocka_unit_test(extremes_and_empty_vectors_follow_the_rules_of_vec),
        cmocka_unit_test(reproducible_bits_do_not_depend_on_the_ranks),
        cmocka_unit_test(the_callers_rounding_and_traps_change_no_result),
        cmocka_unit_test(one_ranks_mistake_fails_the_reduction_on_all)};
    return cmocka_run_group_tests(reductions, NULL, NULL);
}
