/* Reductions are right under every geometry, repeat bit for bit, and keep special values. */
#include "number.h"

#include "kernels/shared.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    SUM,
    MINIMUM,
    MAXIMUM,
    RESULTS
};

static const char *const result_names[RESULTS] = {"sum", "minimum", "maximum"};

/* Gives an array of the three results, or of the sum alone for a complex type. */
static const void *summarise(check_run *run, tenon_buffer x, tenon_range range)
{
    const size_t size = tenon_type_size(x.type);
    char *results = memset(check_host(run, RESULTS * size), CHECK_POISON, RESULTS * size);
    const tenon_arg sum = tenon_arg_result(x.type, results);
    if (number_is_complex(x.type))
        CHECK_LAUNCH(run, check_typed_kernel(run, "total", x.type), range, x.count, x, sum);
    else
        CHECK_LAUNCH(run, check_typed_kernel(run, "summarise", x.type), range, x.count, x, sum,
                     tenon_arg_result(x.type, results + size),
                     tenon_arg_result(x.type, results + 2 * size));
    return results;
}

static void expect_summary(check_run *run, tenon_buffer x, tenon_range range,
                           const number expected[RESULTS])
{
    const void *results = summarise(run, x, range);
    for (int r = 0; r < (number_is_complex(x.type) ? 1 : RESULTS); ++r) {
        const number found = number_load(x.type, results, r);
        CHECK_THAT(
            run, found == expected[r] || (isnan(creall(found)) && isnan(creall(expected[r]))),
            "the %s of %" PRId64 " values is (%Lg, %Lg), expected (%Lg, %Lg)", result_names[r],
            x.count, creall(found), cimagl(found), creall(expected[r]), cimagl(expected[r]));
    }
}

/* Whole numbers that are small enough to add exactly in any order. The empty range comes first. */
static void exact_results(check_run *run)
{
    const tenon_type type = (tenon_type)run->variant;
    const long double scale = number_is_single(type) ? 100 : 1e10L;
    const int64_t counts[] = {0, 1, 33, check_size(run, 100003, 300)};
    for (size_t c = 0; c < CHECK_COUNT(counts); ++c) {
        void *values = check_host(run, (size_t)counts[c] * tenon_type_size(type));
        number sum = 0;
        long double least = type == TENON_I64 ? (long double)INT64_MAX : INFINITY,
                    most = -least - 1;
        for (int64_t i = 0; i < counts[c]; ++i) {
            const int64_t re = (int64_t)(scale * number_random(run));
            number_store(type, values, i, number_make((long double)re, (long double)(i % 7)));
            sum += number_load(type, values, i);
            least = (long double)re < least ? (long double)re : least;
            most = (long double)re > most ? (long double)re : most;
        }
        const tenon_buffer x = check_buffer(run, type, counts[c], values);
        for (int g = 0; g < CHECK_GEOMETRIES; ++g)
            expect_summary(run, x, check_geometry(g, counts[c]),
                           (const number[]){sum, least, most});
    }
}

static void special_values(check_run *run)
{
    const tenon_type type = (tenon_type)run->variant;
    const int64_t count = check_size(run, 70001, 301), places[] = {0, 31, count / 2, count - 1};
    void *values = check_host(run, (size_t)count * tenon_type_size(type));
    for (size_t p = 0; p < CHECK_COUNT(places); ++p) {
        number_store(type, values, places[p], NAN);
        expect_summary(run, check_buffer(run, type, count, values), tenon_items(count),
                       (const number[]){NAN, NAN, NAN});
        number_store(type, values, places[p], 1);
    }
    for (int64_t i = 0; i < count; ++i)
        number_store(type, values, i, -INFINITY);
    expect_summary(run, check_buffer(run, type, count, values), tenon_items(count),
                   (const number[]){-INFINITY, -INFINITY, -INFINITY});
}

/* Magnitudes vary widely, so any change of order changes the last bits. */
static void same_bits_each_run(check_run *run)
{
    const tenon_type type = (tenon_type)run->variant;
    const int64_t count = check_size(run, 300007, 700);
    void *values = check_host(run, (size_t)count * tenon_type_size(type));
    for (int64_t i = 0; i < count; ++i)
        number_store(type, values, i, number_random(run) * (1 << check_random(run) % 20));
    const tenon_buffer x = check_buffer(run, type, count, values);
    const void *first = summarise(run, x, tenon_items(count));
    for (int64_t again = 0; again < check_size(run, 20, 2); ++again) {
        const void *later = summarise(run, x, tenon_items(count));
        CHECK_THAT(run, memcmp(first, later, tenon_type_size(type)) == 0,
                   "one sum gave %La, then %La", creall(number_load(type, first, 0)),
                   creall(number_load(type, later, 0)));
    }
}

/* Nothing waits between the launches, so each finds the scratch memory as the last one left it. */
static void results_in_buffers(check_run *run)
{
    const int64_t launches = check_size(run, 40, 4), stride = check_size(run, 5003, 150);
    const uint32_t *values = check_noise(run, (size_t)(launches * stride) * sizeof *values);
    const tenon_buffer x = check_buffer(run, TENON_U32, launches * stride, values);
    const tenon_buffer totals = check_buffer(run, TENON_U32, launches, NULL);
    uint32_t *expected = check_host(run, (size_t)launches * sizeof *expected);
    for (int64_t l = 0; l < launches; ++l)
        CHECK_LAUNCH(run, check_typed_kernel(run, "total", TENON_U32), tenon_items(l * stride),
                     l * stride, x, check_slice(run, totals, l, 1));
    for (int64_t l = 1; l < launches; ++l) {
        expected[l] = expected[l - 1];
        for (int64_t i = (l - 1) * stride; i < l * stride; ++i)
            expected[l] += values[i];
    }
    check_holds(run, totals, expected, "the sums");
}

static void struct_result(check_run *run)
{
    const int64_t count = check_size(run, 50021, 400);
    int32_t *values = check_noise(run, (size_t)count * sizeof *values);
    check_peak expected = {.value = INT32_MIN};
    for (int64_t i = 0; i < count; ++i) {
        values[i] %= 100; /* the peak is then tied many times */
        ++expected.residues[(uint32_t)values[i] % 5];
        if (values[i] > expected.value) {
            expected.value = values[i];
            expected.index = i;
        }
    }
    const tenon_buffer x = check_buffer(run, TENON_I32, count, values);
    tenon_kernel *kernel = check_kernel(run, "find_peak");
    for (int g = 0; g < CHECK_GEOMETRIES; ++g) {
        check_peak found = {0};
        CHECK_LAUNCH(run, kernel, check_geometry(g, count), count, x,
                     TENON_STRUCT_RESULT(check_peak, &found));
        CHECK_THAT(run, found.index == expected.index && found.value == expected.value,
                   "the peak is %d at %" PRId64 ", expected %d at %" PRId64, found.value,
                   found.index, expected.value, expected.index);
        CHECK_THAT(run, memcmp(found.residues, expected.residues, sizeof found.residues) == 0,
                   "the array in the result is wrong");
    }
    const tenon_buffer place = check_buffer(run, TENON_STRUCT(check_peak), 1, NULL);
    CHECK_LAUNCH(run, kernel, tenon_items(count), count, x, place);
    check_holds(run, place, &expected, "a struct result in a buffer");
}

/* There are more groups than a reducing kernel is launched with. One result goes to each side. */
static void from_item_loops(check_run *run)
{
    const int64_t tiles = check_size(run, TN_MAX_PARTS + 300, 5), count = tiles * CHECK_TILE;
    const uint32_t *values = check_noise(run, (size_t)count * sizeof *values);
    uint8_t top = 0;
    uint64_t expected = 0, found = 0;
    for (int64_t i = 0; i < count; ++i) {
        const int64_t within = i % CHECK_TILE;
        expected += (uint64_t)values[i] * values[i - within + CHECK_TILE - 1 - within];
        top = values[i] % 200 > top ? (uint8_t)(values[i] % 200) : top;
    }
    const tenon_buffer top_place = check_buffer(run, TENON_U8, 1, NULL);
    CHECK_LAUNCH(run, check_kernel(run, "correlate_tiles"), tenon_groups(tiles, CHECK_TILE), tiles,
                 check_buffer(run, TENON_U32, count, values), top_place, &found);
    CHECK_THAT(run, found == expected, "the sum is %" PRIu64 ", expected %" PRIu64, found,
               expected);
    check_holds(run, top_place, &top, "the maximum");
}

static const check_case cases[] = {
    {"int64", exact_results, TENON_I64, 0},
    {"float", exact_results, TENON_F32, 0},
    {"double", exact_results, TENON_F64, CHECK_FP64},
    {"c64", exact_results, TENON_C64, 0},
    {"c128", exact_results, TENON_C128, CHECK_FP64},
    {"special_floats", special_values, TENON_F32, 0},
    {"special_doubles", special_values, TENON_F64, CHECK_FP64},
    {"same_float_each_run", same_bits_each_run, TENON_F32, 0},
    {"same_double_each_run", same_bits_each_run, TENON_F64, CHECK_FP64},
    {"results_in_buffers", results_in_buffers, 0, 0},
    {"struct_result", struct_result, 0, 0},
    {"from_item_loops", from_item_loops, 0, 0},
};

CHECK_TOPIC("reductions", cases)
