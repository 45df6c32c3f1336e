/* Products and diagonals beside plain C, on patterns of every shape. */
#include "matrix.h"

#include <stdlib.h>
#include <string.h>

/* The limits of a tile, which docs/sparse.md states. */
enum {
    ENTRIES = 896,
    ROWS = 255
};

static void check_product(const matrix *it, tenon_sparse_form form, const sample *values,
                          uint64_t seed)
{
    const tenon_type type = values->buffer.type;
    const bool transposes = form & TENON_SPARSE_TRANSPOSED;
    const number alpha = is_complex(type) ? 2 - I : -2, beta = is_complex(type) ? 1 + 3 * I : 3;
    sample x = whole_sample("x", type, transposes ? it->rows : it->columns, seed + 1);
    sample y = whole_sample("y", type, transposes ? it->columns : it->rows, seed + 2);
    number *expected = expected_product(it, form, &y, alpha, values, &x, beta);
    assert_ok(tenon_sparse_multiply(stream, &it->plan, form, y.buffer, host_scalar(type, alpha),
                                    values->buffer, x.buffer, host_scalar(type, beta)));
    assert_holds(transposes ? "a transposed product" : "a product", &y, expected);
    free(expected);
    sample_free(&x);
    sample_free(&y);
}

static void check_diagonal(const matrix *it, const sample *values)
{
    const int64_t count = it->rows < it->columns ? it->rows : it->columns;
    sample y = whole_sample("y", values->buffer.type, count, 1);
    number *expected = test_calloc((size_t)count + 1, sizeof *expected);
    for (int64_t row = 0; row < count; ++row) {
        for (int64_t k = it->offsets[row]; k < it->offsets[row + 1]; ++k)
            expected[row] += it->indices[k] == row ? values->values[k] : 0;
    }
    assert_ok(tenon_sparse_diagonal(stream, &it->plan, y.buffer, values->buffer));
    assert_holds("a diagonal", &y, expected);
    test_free(expected);
    sample_free(&y);
}

/* The seed picks which of the two products is conjugated. */
static void check_type(const matrix *it, tenon_type type, uint64_t seed)
{
    const bool first = seed & 1;
    sample values = whole_sample("values", type, it->entries, seed);
    check_product(it, first ? TENON_SPARSE_CONJUGATED : TENON_SPARSE_PLAIN, &values, seed);
    check_product(it, first ? TENON_SPARSE_TRANSPOSED : TENON_SPARSE_ADJOINT, &values, seed);
    check_diagonal(it, &values);
    sample_free(&values);
}

static void check_pattern(const row_run *runs, int64_t columns, uint64_t seed)
{
    matrix it = matrix_make(runs, columns, seed);
    EACH_TYPE(type)
    {
        check_type(&it, type, seed + type);
    }
    matrix_free(&it);
}

static void matrices_may_be_empty_or_tiny(void **state)
{
    (void)state;
    check_pattern((row_run[]){{0}}, 0, 0);
    check_pattern((row_run[]){{0}}, 3, 1);
    check_pattern((row_run[]){{3, 0, 0}, {0}}, 0, 2);
    check_pattern((row_run[]){{2 * ROWS + 1, 0, 0}, {0}}, 2, 3);
    check_pattern((row_run[]){{1, 1, 1}, {0}}, 1, 4);
}

static void sizes_may_be_one_more_or_less_than_a_tile(void **state)
{
    (void)state;
    for (int64_t extra = -1; extra <= 1; ++extra) {
        const int64_t one = ENTRIES + extra, two = 2 * ENTRIES + extra;
        const uint64_t seed = (uint64_t)(extra + 1);
        check_pattern((row_run[]){{ROWS + extra, 1, 1}, {0}}, ROWS, seed);
        check_pattern((row_run[]){{ENTRIES / 7 - 1, 7, 7}, {1, 7 + extra, 7 + extra}, {0}}, 99,
                      seed);
        check_pattern((row_run[]){{1, one, one}, {1, 0, 0}, {2, two, two}, {0}}, 3, seed);
    }
}

static void random_mixtures_of_rows_agree_with_plain_c(void **state)
{
    (void)state;
    static const row_run kinds[] = {{300, 0, 0},  {400, 0, 2},   {150, 5, 9},    {40, 32, 32},
                                    {20, 0, 200}, {3, 400, 900}, {2, 890, 3000}, {1, 0, 1}};
    for (uint64_t round = 0; round < (uint64_t)support_size(device, 24, 8); ++round) {
        uint64_t seed = round;
        row_run runs[6] = {{0}};
        for (size_t i = 0; i + 1 < COUNT_OF(runs); ++i)
            runs[i] = kinds[support_random(&seed) % COUNT_OF(kinds)];
        check_pattern(runs, 1 + (int64_t)(support_random(&seed) % 1500), round);
    }
}

/* The long row has more pieces than a group has items. Its columns, and the positions and columns
 * of the transpose, span more than 16 bits. */
static void a_row_may_be_enormous(void **state)
{
    (void)state;
    const int64_t length = 130 * ENTRIES + 5;
    matrix it =
        matrix_make((row_run[]){{9, 0, 4}, {1, length, length}, {66000, 0, 1}, {0}}, 66001, 1);
    check_type(&it, TENON_C64, 1);
    matrix_free(&it);
}

/* The entries of row 0 are `span` columns apart. The spans lie on both sides of the limits of the
 * widths that a plan packs columns in. Only those two elements of x are ever touched. */
static void check_span(int64_t span)
{
    matrix it = matrix_of(2, span + 2, (int64_t[]){0, 2, 3}, (int64_t[]){span + 1, 1, 1});
    sample values = sample_of("values", TENON_F32, 3, (number[]){2, 3, 5});
    sample y = sample_of("y", TENON_F32, 2, (number[]){0, 0});
    check_diagonal(&it, &values);
    const tenon_device_info *info = tenon_device_describe(device);
    tenon_buffer x, element;
    const bool is_checked = HOST_IS_SANITIZED || strcmp(info->backend, "sanitizer") == 0;
    const bool may_fit =
        span <= INT32_MAX || (!is_checked && info->memory_bytes > (uint64_t)20 << 30);
    if (may_fit && tenon_alloc(stream, "x", TENON_F32, it.columns, &x) == TENON_OK) {
        for (int k = 0; k < 2; ++k) {
            assert_ok(tenon_buffer_slice(x, it.indices[k], 1, &element));
            assert_ok(tenon_fill(stream, element, TENON_ARG(k ? 10 : 100)));
        }
        assert_ok(tenon_sparse_multiply(stream, &it.plan, TENON_SPARSE_PLAIN, y.buffer,
                                        TENON_ARG(1), values.buffer, x, TENON_ARG(0)));
        assert_holds("a wide product", &y, (number[]){230, 50});
        assert_ok(tenon_free(stream, x));
        assert_ok(tenon_pool_trim(device));
    } else {
        assert_true(span > INT32_MAX);
        print_message("no room for an x of %lld elements\n", (long long)it.columns);
    }
    sample_free(&values);
    sample_free(&y);
    matrix_free(&it);
}

static void columns_may_lie_any_distance_apart(void **state)
{
    (void)state;
    check_span(UINT16_MAX);
    check_span(UINT16_MAX + 1);
    check_span(UINT32_MAX - 1);
    check_span(UINT32_MAX);
}

/* No term is larger than 2, and no row or column has more than 3000 of them. */
static void check_rounding(const matrix *it, tenon_type type, tenon_sparse_form form)
{
    const shape square = {it->rows, 1};
    sample values = sample_make("values", type, (shape){it->entries, 3}, 1);
    sample x = sample_make("x", type, square, 2);
    sample first = sample_make("y", type, square, 3), again = sample_make("y", type, square, 4);
    number *expected = expected_product(it, form, &first, 1, &values, &x, 0);
    for (int run = 0; run < 4; ++run) {
        assert_ok(tenon_sparse_multiply(stream, &it->plan, form, run ? again.buffer : first.buffer,
                                        TENON_ARG(1), values.buffer, x.buffer, TENON_ARG(0)));
        if (run == 0)
            sample_fetch(&first);
        else
            assert_holds("a repeated product", &again, first.values);
    }
    for (int64_t i = 0; i < it->rows; ++i)
        assert_near("a product", type, first.values[i], expected[i], 3000 * roundoff(type));
    free(expected);
    sample_free(&values);
    sample_free(&x);
    sample_free(&first);
    sample_free(&again);
}

static void inexact_sums_are_close_and_repeat_their_bits(void **state)
{
    (void)state;
    matrix it = matrix_make((row_run[]){{497, 0, 40}, {3, 2000, 3000}, {0}}, 500, 7);
    EACH_TYPE(type)
    {
        check_rounding(&it, type, TENON_SPARSE_PLAIN);
        check_rounding(&it, type, TENON_SPARSE_ADJOINT);
    }
    matrix_free(&it);
}

int run_products(void)
{
    const struct CMUnitTest products[] = {
        cmocka_unit_test(matrices_may_be_empty_or_tiny),
        cmocka_unit_test(sizes_may_be_one_more_or_less_than_a_tile),
        cmocka_unit_test(random_mixtures_of_rows_agree_with_plain_c),
        cmocka_unit_test(a_row_may_be_enormous),
        cmocka_unit_test(columns_may_lie_any_distance_apart),
        cmocka_unit_test(inexact_sums_are_close_and_repeat_their_bits),
    };
    return cmocka_run_group_tests(products, NULL, NULL);
}
