/* Malformed patterns, and the life of a plan. */
#include "matrix.h"

#include <tenon/failure.h>

#define assert_refused(call, ...) assert_fails(call, TENON_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

/* A matrix of 3 rows, 4 columns and 5 entries. */
typedef struct csr {
    int64_t offsets[4], indices[5];
} csr;

static const csr sound = {{0, 2, 2, 5}, {0, 3, 2, 1, 0}};

static tenon_status try_plan(const csr *pattern, tenon_type type, int64_t rows, int64_t columns,
                             uint32_t flags, tenon_sparse_plan *plan)
{
    const tenon_buffer offsets = upload_indices("ptr", type, 4, pattern->offsets);
    const tenon_buffer indices = upload_indices("col", type, 5, pattern->indices);
    tenon_failure first = tenon_failure_begin(
        tenon_sparse_plan_create(stream, rows, columns, offsets, indices, flags, plan));
    assert_ok(tenon_free(stream, offsets));
    assert_ok(tenon_free(stream, indices));
    return tenon_failure_end(&first);
}

static void malformed_patterns_are_refused_by_row(void **state)
{
    (void)state;
    static const struct {
        csr pattern;
        const char *message;
    } cases[] = {
        {{{1, 3, 3, 6}, {0}}, "offsets (\"ptr\"): row 0 begins at entry 1"},
        {{{0, 3, 2, 5}, {0}}, "row 1 ends at 2, before it begins at 3"},
        {{{0, INT32_MIN, 2, 5}, {0}}, "row 0 ends at -2147483648"},
        {{{0, 2, INT32_MAX, 5}, {0}}, "row 1 ends at 2147483647, and operand indices has 5"},
        {{{0, 2, 2, 4}, {0}}, "row 2 ends at 4, and operand indices has 5"},
        {{{0, 2, 2, 5}, {0, 3, 4, 1, 0}}, "indices (\"col\"): row 2 has the column 4 at element 2"},
        {{{0, 2, 2, 5}, {0, -1, 2, 1, 9}}, "row 0 has the column -1 at element 1"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); ++i) {
        tenon_sparse_plan plan;
        memset(&plan, 1, sizeof plan);
        assert_refused(
            try_plan(&cases[i / 2].pattern, i % 2 ? TENON_I64 : TENON_I32, 3, 4, 0, &plan),
            "tenon_sparse_plan_create", cases[i / 2].message);
        assert_memory_equal(&plan, &(tenon_sparse_plan){0}, sizeof plan);
    }
}

static void the_arguments_of_a_plan_are_checked(void **state)
{
    (void)state;
    tenon_sparse_plan plan;
    const tenon_buffer zero = upload_indices("zero", TENON_I32, 1, (int64_t[]){0});
    assert_refused(try_plan(&sound, TENON_I32, 4, 4, 0, &plan), "has 4 elements", "the 4 rows");
    assert_refused(try_plan(&sound, TENON_I32, 3, -4, 0, &plan), "-4 columns");
    assert_refused(try_plan(&sound, TENON_U64, 3, 4, 0, &plan), "operand offsets", "uint64_t");
    assert_refused(try_plan(&sound, TENON_I32, 3, 4, 2, &plan), "operand flags is 0x2");
    assert_refused(try_plan(&sound, TENON_I32, 3, 4, 0, NULL), "operand plan is a null pointer");
    assert_refused(tenon_sparse_plan_create(stream, 0, 4, zero, zero, 0, &plan), "has no rows");
    assert_fails(try_plan(&sound, TENON_I32, 3, INT64_MAX, TENON_SPARSE_WITH_TRANSPOSE, &plan),
                 TENON_ERROR_OUT_OF_MEMORY, "the transposed pattern");
    assert_ok(tenon_graph_begin(stream));
    assert_fails(tenon_sparse_plan_create(stream, 0, 4, zero, zero, 0, &plan),
                 TENON_ERROR_RECORDING, "tenon_sparse_plan_create");
    assert_ok(tenon_graph_cancel(stream));
    assert_ok(tenon_free(stream, zero));
}

static void a_plan_serves_any_stream_until_it_is_destroyed(void **state)
{
    (void)state;
    tenon_sparse_plan plan;
    tenon_stream *other = NULL;
    sample values = sample_of("values", TENON_F32, 5, (number[]){1, 2, 3, 4, 5});
    sample y = sample_of("y", TENON_F32, 3, (number[]){9, 9, 9});
    assert_ok(try_plan(&sound, TENON_I32, 3, 4, 0, &plan));
    assert_true(plan.rows == 3 && plan.columns == 4 && plan.entries == 5);
    const tenon_sparse_plan copy = plan;
    assert_ok(tenon_stream_create(device, &other));
    assert_ok(tenon_sparse_diagonal(other, &copy, y.buffer, values.buffer));
    assert_ok(tenon_stream_destroy(other));
    assert_holds("a diagonal", &y, (number[]){1, 0, 3});
    assert_fails(tenon_sparse_diagonal(other, &plan, y.buffer, values.buffer),
                 TENON_ERROR_STALE_HANDLE, "stream");
    assert_refused(tenon_sparse_multiply(stream, &plan, TENON_SPARSE_ADJOINT, y.buffer,
                                         TENON_ARG(1), values.buffer, y.buffer, TENON_ARG(0)),
                   "TENON_SPARSE_WITH_TRANSPOSE");

    assert_ok(tenon_sparse_plan_destroy(stream, &plan));
    assert_fails(tenon_sparse_diagonal(stream, &copy, y.buffer, values.buffer),
                 TENON_ERROR_STALE_HANDLE, "operand plan");
    assert_int_equal(tenon_sparse_plan_destroy(stream, &copy), TENON_ERROR_STALE_HANDLE);
    assert_refused(tenon_sparse_diagonal(stream, NULL, y.buffer, values.buffer), "plan is null");
    assert_ok(tenon_sparse_plan_destroy(stream, &(tenon_sparse_plan){0}));
    assert_ok(tenon_sparse_plan_destroy(stream, NULL));
    sample_free(&values);
    sample_free(&y);
}

int run_plans(void)
{
    const struct CMUnitTest plans[] = {
        cmocka_unit_test(malformed_patterns_are_refused_by_row),
        cmocka_unit_test(the_arguments_of_a_plan_are_checked),
        cmocka_unit_test(a_plan_serves_any_stream_until_it_is_destroyed),
    };
    return cmocka_run_group_tests(plans, NULL, NULL);
}
