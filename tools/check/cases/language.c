/* Ordinary C means on the device what it means on the host. */
#include "maths.h"

#include "kernels/language.h"

#include <inttypes.h>

enum {
    VALUES = 16
};

static void expect_row(check_run *run, const char *expression, uint64_t v, uint64_t found,
                       uint64_t expected)
{
    CHECK_THAT(run, found == expected,
               "with v = %#" PRIx64 ", %s gave %#" PRIx64 ", expected %#" PRIx64, v, expression,
               found, expected);
}

#define COUNT(expression) +1
#define EXPECT(expression) \
    expect_row(run, #expression, v, answers[row++ * VALUES + i], (uint64_t)(expression));

static const uint64_t *evaluate(check_run *run, const char *kernel, int rows,
                                const uint64_t *values)
{
    const tenon_buffer answers = check_buffer(run, TENON_U64, rows * VALUES, NULL);
    CHECK_LAUNCH(run, check_newer_kernel(run, kernel), tenon_items(VALUES), (int64_t)VALUES,
                 check_buffer(run, TENON_U64, VALUES, values), answers);
    return check_read(run, answers);
}

static void long_long(check_run *run)
{
    const uint64_t *values = check_noise(run, VALUES * sizeof *values);
    const uint64_t *answers = evaluate(run, "evaluate_long_long", CHECK_LONG_LONG(COUNT), values);
    for (int i = 0, row = 0; i < VALUES; ++i, row = 0) {
        const uint64_t v = values[i];
        CHECK_LONG_LONG(EXPECT)
    }
}

static void standard_macros(check_run *run)
{
    const uint64_t *values = check_noise(run, VALUES * sizeof *values);
    const uint64_t *answers =
        evaluate(run, "evaluate_standard_macros", CHECK_STANDARD_MACROS(COUNT), values);
    for (int i = 0, row = 0; i < VALUES; ++i, row = 0) {
        const uint64_t v = values[i];
        CHECK_STANDARD_MACROS(EXPECT)
    }
}

static void abs_keeps_its_type(check_run *run)
{
    const int64_t wide = (INT64_C(1) << 40) + 3, expected[] = {128, -72, wide, 1, -wide, 11, 484};
    const tenon_buffer answers = check_buffer(run, TENON_I64, CHECK_COUNT(expected), NULL);
    CHECK_LAUNCH(run, check_newer_kernel(run, "take_abs"), tenon_items(1), (int8_t)INT8_MIN, -wide,
                 -2.75F, answers);
    check_holds(run, answers, expected, "absolute values and their sizes");
}

static void constant_tables(check_run *run)
{
    static const int64_t primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
    int64_t expected[CHECK_COUNT(primes)][4];
    for (int64_t i = 0; i < (int64_t)CHECK_COUNT(primes); ++i) {
        expected[i][0] = i * i;
        expected[i][1] = primes[i];
        expected[i][2] = 1000 * (i - 1) + 100 * i + 10 * (i + 2);
        expected[i][3] = i % 2 ? -3 : 3;
    }
    const tenon_buffer answers = check_buffer(run, TENON_I64, 4 * CHECK_COUNT(primes), NULL);
    CHECK_LAUNCH(run, check_newer_kernel(run, "read_tables"), tenon_items(CHECK_COUNT(primes)),
                 answers);
    check_holds(run, answers, expected, "values from tables");
}

static void own_names(check_run *run)
{
    const int64_t expected[] = {16 - 2 * 3, 16 + 1, 16 + 1, 2 * sizeof(int32_t)};
    const tenon_buffer answers = check_buffer(run, TENON_I64, CHECK_COUNT(expected), NULL);
    CHECK_LAUNCH(run, check_newer_kernel(run, "use_own_names"), tenon_groups(1, 8), 16, answers);
    check_holds(run, answers, expected, "mad, rsqrt, max and float3 as the kernel defines them");
}

static void extents_come_before_indices(check_run *run)
{
    const int64_t width = 7, height = 5, area = width * height;
    int32_t *expected = check_host(run, 3 * (size_t)area * sizeof *expected);
    for (int64_t i = 0; i < 3 * area; ++i)
        expected[i] = i < width || i >= area;
    for (int which = 0; which < CHECK_GEOMETRIES; ++which) {
        const tenon_buffer visits = check_zeros(run, TENON_I32, 3 * area);
        CHECK_LAUNCH(run, check_newer_kernel(run, "hide_extents"), check_geometry(which, area),
                     width, height, visits);
        check_holds(run, visits, expected, "visits");
    }
}

static void one_variable_reduced_twice(check_run *run)
{
    const int64_t n = check_size(run, 100003, 103);
    for (int which = 0; which < CHECK_GEOMETRIES; ++which) {
        int64_t count = 0, sum = 0;
        CHECK_LAUNCH(run, check_newer_kernel(run, "reduce_twice"), check_geometry(which, n), n,
                     &count, &sum);
        CHECK_THAT(run, count == n && sum == n * (n - 1) / 2,
                   "the indices below %" PRId64 " gave a count of %" PRId64
                   " and a sum of %" PRId64,
                   n, count, sum);
    }
}

static void barrier_orders_restricted_buffers(check_run *run)
{
    const int64_t tiles = check_size(run, 300, 3), count = tiles * CHECK_TILE;
    uint32_t *values = check_noise(run, (size_t)count * sizeof *values);
    const tenon_buffer buffer = check_buffer(run, TENON_U32, count, values);
    for (int64_t first = 0; first < count; first += CHECK_TILE) {
        for (int64_t i = 1; i < CHECK_TILE; ++i)
            values[first + i] = 2 * values[first] + 1;
        ++values[first];
    }
    CHECK_LAUNCH(run, check_newer_kernel(run, "reread_restricted"), tenon_groups(tiles, CHECK_TILE),
                 tiles, buffer);
    check_holds(run, buffer, values, "values read before and after a barrier");
}

static const check_case cases[] = {
    {"long_long", long_long, 0, 0},
    {"standard_macros", standard_macros, 0, 0},
    {"float_maths", maths_agrees_with_the_c_library, MATHS_OF_FLOATS, 0},
    {"double_maths", maths_agrees_with_the_c_library, MATHS_OF_DOUBLES, CHECK_FP64},
    {"mixed_maths", maths_agrees_with_the_c_library, MATHS_OF_MIXED_TYPES, CHECK_FP64},
    {"abs_keeps_its_type", abs_keeps_its_type, 0, 0},
    {"constant_tables", constant_tables, 0, 0},
    {"own_names", own_names, 0, 0},
    {"extents_come_before_indices", extents_come_before_indices, 0, 0},
    {"one_variable_reduced_twice", one_variable_reduced_twice, 0, 0},
    {"barrier_orders_restricted_buffers", barrier_orders_restricted_buffers, 0, 0},
};

CHECK_TOPIC("language", cases)
