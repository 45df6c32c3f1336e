/* Gathering and scattering, and indices out of range. */
#include "fixture.h"

static tenon_buffer upload_indices(tenon_type type, int64_t count, const int64_t *values)
{
    int32_t *narrow = test_calloc((size_t)count + 1, sizeof *narrow);
    for (int64_t i = 0; i < count; ++i)
        narrow[i] = (int32_t)values[i];
    const tenon_buffer buffer = support_upload(stream, "picks", type, count,
                                               type == TENON_I32 ? (const void *)narrow : values);
    test_free(narrow);
    return buffer;
}

/* A stride that is prime to the length gives distinct indices. */
static void check_distinct(tenon_type type, tenon_type index_type, shape where)
{
    const shape longer = {2 * where.count + 1, 1};
    sample source = sample_make("source", type, longer, 1);
    sample picked = sample_make("picked", type, where, 2);
    sample target = sample_make("target", type, longer, 3);
    sample expected = sample_make("expected", type, longer, 3);
    int64_t *values = test_calloc((size_t)where.count + 1, sizeof *values);
    for (int64_t i = 0; i < where.count; ++i)
        values[i] = longer.count - 1 - 4 * i % longer.count;
    const tenon_buffer indices = upload_indices(index_type, where.count, values);

    assert_ok(tenon_vec_gather(stream, picked.buffer, source.buffer, indices));
    assert_ok(tenon_vec_scatter(stream, target.buffer, indices, picked.buffer));
    assert_ok(tenon_vec_scatter_add(stream, target.buffer, indices, picked.buffer));
    sample_fetch(&picked);
    sample_fetch(&target);
    for (int64_t i = 0; i < where.count; ++i) {
        assert_exactly("gather", type, picked.values[i], source.values[values[i]]);
        expected.values[values[i]] = 2 * source.values[values[i]];
    }
    for (int64_t i = 0; i < longer.count; ++i)
        assert_exactly("scatter", type, target.values[i], expected.values[i]);
    test_free(values);
    assert_ok(tenon_free(stream, indices));
    sample_free(&source);
    sample_free(&picked);
    sample_free(&target);
    sample_free(&expected);
}

static void elements_move_by_their_indices(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        for (size_t i = 0; i < SHAPE_COUNT; ++i)
            check_distinct(type, i % 2 ? TENON_I32 : TENON_I64, shapes[i]);
    }
}

static void scatter_add_loses_no_repeated_index(void **state)
{
    (void)state;
    EACH_TYPE(type)
    {
        const number step = is_complex(type) ? 1 + 2 * I : 1;
        sample x = sample_make("x", type, (shape){30000, 0}, 1);
        sample y = sample_of("y", type, 2, (number[]){7, 0});
        tenon_buffer indices;
        assert_ok(tenon_alloc_filled(stream, "ones", TENON_I32, 30000, TENON_ARG(1), &indices));
        assert_ok(tenon_vec_set(stream, x.buffer, host_scalar(type, step)));
        assert_ok(tenon_vec_scatter_add(stream, y.buffer, indices, x.buffer));
        sample_fetch(&y);
        assert_exactly("scatter_add", type, y.values[0], 7);
        assert_exactly("scatter_add", type, y.values[1], 30000 * step);
        assert_ok(tenon_free(stream, indices));
        sample_free(&x);
        sample_free(&y);
    }
}

/* The fault sticks to a stream of its own, and the fixture's then checks the guards. */
static void check_stray(tenon_type index_type, int64_t stray, int movement, const char *message)
{
    sample few = sample_of("few", TENON_C64, 3, (number[]){1, 2, 3});
    sample many = sample_of("many", TENON_C64, 4, (number[]){10, 20, 30, 40});
    const tenon_buffer indices = upload_indices(index_type, 3, (int64_t[]){3, stray, -2});
    tenon_stream *other = NULL;
    assert_ok(tenon_stream_create(device, &other));
    assert_ok(movement == 0   ? tenon_vec_gather(other, few.buffer, many.buffer, indices)
              : movement == 1 ? tenon_vec_scatter(other, many.buffer, indices, few.buffer)
                              : tenon_vec_scatter_add(other, many.buffer, indices, few.buffer));
    assert_fails(tenon_sync(other), TENON_ERROR_DEVICE_FAULT, "operand indices", "\"picks\"",
                 message);
    assert_fails(tenon_stream_destroy(other), TENON_ERROR_DEVICE_FAULT, message);

    sample_fetch(&few);
    sample_fetch(&many);
    assert_true(few.values[0] == (movement == 0 ? 40 : 1) && few.values[1] == 2 &&
                few.values[2] == 3);
    assert_true(many.values[0] == 10 && many.values[1] == 20 && many.values[2] == 30);
    assert_ok(tenon_free(stream, indices));
    sample_free(&few);
    sample_free(&many);
}

static void an_index_out_of_range_is_skipped_and_named(void **state)
{
    (void)state;
    check_stray(TENON_I32, 4, 0, "element 1 is 4, and operand x has 4 elements");
    check_stray(TENON_I32, -1, 1, "element 1 is -1, and operand y has 4 elements");
    check_stray(TENON_I64, (int64_t)1 << 32, 2, "element 1 is 4294967296");
    check_stray(TENON_I64, INT64_MIN, 0, "element 1 is -9223372036854775808");
}

static tenon_status wait_by(int way, tenon_stream *on, tenon_buffer x)
{
    float host[1];
    if (way == 0)
        return tenon_download(on, host, x, sizeof host);
    if (way == 1)
        return tenon_vec_sum(on, x, TENON_ARG(&host[0]));
    tenon_event *event = NULL;
    assert_ok(tenon_event_create(device, &event));
    const tenon_status status = tenon_event_record(on, event);
    return status == TENON_OK ? tenon_event_sync(event) : status;
}

static void every_kind_of_wait_reports_the_first_stray_index(void **state)
{
    (void)state;
    sample x = sample_of("x", TENON_F32, 1, (number[]){1});
    sample y = sample_of("y", TENON_F32, 1, (number[]){2});
    const tenon_buffer first = upload_indices(TENON_I32, 1, (int64_t[]){5});
    const tenon_buffer second = upload_indices(TENON_I32, 1, (int64_t[]){6});
    for (int way = 0; way < 3; ++way) {
        tenon_stream *other = NULL;
        assert_ok(tenon_stream_create(device, &other));
        assert_ok(tenon_vec_gather(other, y.buffer, x.buffer, first));
        assert_ok(tenon_vec_scatter(other, y.buffer, second, x.buffer));
        assert_fails(wait_by(way, other, y.buffer), TENON_ERROR_DEVICE_FAULT, "tenon_vec_gather",
                     "element 0 is 5");
        assert_fails(tenon_stream_destroy(other), TENON_ERROR_DEVICE_FAULT, "tenon_vec_gather");
    }
    sample_free(&x);
    sample_free(&y);
}

static void a_stray_index_is_reported_when_the_pool_is_the_first_to_wait(void **state)
{
    (void)state;
    sample x = sample_of("x", TENON_F32, 1, (number[]){1});
    sample y = sample_of("y", TENON_F32, 1, (number[]){2});
    const tenon_buffer indices = upload_indices(TENON_I32, 1, (int64_t[]){5});
    tenon_stream *other = NULL;
    assert_ok(tenon_stream_create(device, &other));
    assert_ok(tenon_vec_gather(other, y.buffer, x.buffer, indices));
    assert_ok(tenon_pool_trim(device));
    assert_fails(tenon_stream_destroy(other), TENON_ERROR_DEVICE_FAULT, "operand indices",
                 "element 0 is 5");
    assert_ok(tenon_free(stream, indices));
    sample_free(&x);
    sample_free(&y);
}

static void a_fault_is_refused_where_it_cannot_be_raised(void **state)
{
    (void)state;
    sample x = sample_of("x", TENON_F32, 1, (number[]){1});
    tenon_module *module = NULL;
    assert_ok(tenon_module_require(device, "vec", &module));
    tenon_kernel *sum = support_kernel(module, "sum_f32");
    const tenon_arg fault = tenon_arg_fault("never raised");
    assert_fails(TENON_LAUNCH(stream, sum, tenon_items(1), 1, x.buffer, fault),
                 TENON_ERROR_SIGNATURE, "\"result\"", "made of 64-bit integers");
    assert_fails(TENON_LAUNCH(stream, sum, tenon_items(1), fault, x.buffer, fault),
                 TENON_ERROR_SIGNATURE, "\"n\"", "only a result takes");
    sample_free(&x);
}

int run_indexed(void)
{
    const struct CMUnitTest indexed[] = {
        cmocka_unit_test(elements_move_by_their_indices),
        cmocka_unit_test(scatter_add_loses_no_repeated_index),
        cmocka_unit_test(an_index_out_of_range_is_skipped_and_named),
        cmocka_unit_test(every_kind_of_wait_reports_the_first_stray_index),
        cmocka_unit_test(a_stray_index_is_reported_when_the_pool_is_the_first_to_wait),
        cmocka_unit_test(a_fault_is_refused_where_it_cannot_be_raised),
    };
    return cmocka_run_group_tests(indexed, NULL, NULL);
}
