/* A declared group size, as it reaches the fake drivers. */
#include "declared.h"
#include "gpus/fixture.h"

static const char source[] =
    AS_WRITTEN DECLARED_KERNEL("plain", "96", "int64_t n") "{}\n" DECLARED_KERNEL(
        "total", "320", "TN_RESULT(float) sum") "{ float one = 1; tn_reduce_sum(sum, one); }\n";

static tenon_module *compile(tenon_device *device, const char *text)
{
    tenon_module *module = NULL;
    const tenon_status status = tenon_module_compile(device, text, NULL, &module);
    if (status == TENON_ERROR_UNSUPPORTED) {
        assert_ok(tenon_device_close(device));
        skip();
    }
    assert_ok(status);
    return module;
}

static void expect_grid(uint32_t groups, uint32_t group_size)
{
    assert_int_equal(fake_last_launch()->groups, groups);
    assert_int_equal(fake_last_launch()->group_size, group_size);
}

static void every_range_gets_the_declared_size(void **state)
{
    (void)state;
    const struct {
        tenon_range range;
        uint32_t groups;
    } rows[] = {{tenon_groups(7, 96), 7}, {tenon_groups(7, 1000), 7}, {tenon_groups(7, 0), 7},
                {tenon_items(1), 1},      {tenon_items(96), 1},       {tenon_items(97), 2}};
    tenon_device *device = open_gpu(0);
    tenon_kernel *plain = support_kernel(compile(device, source), "plain");
    for (size_t i = 0; i < COUNT_OF(rows); ++i) {
        assert_ok(TENON_LAUNCH(tenon_device_stream(device), plain, rows[i].range, 5));
        expect_grid(rows[i].groups, 96);
        assert_int_equal(fake_last_launch()->argument_bytes, sizeof(int64_t));
    }
    assert_ok(tenon_device_close(device));
}

static void an_empty_reduction_and_a_graph_keep_it(void **state)
{
    (void)state;
    tenon_device *device = open_gpu(0);
    tenon_stream *stream = tenon_device_stream(device);
    tenon_module *module = compile(device, source);
    tenon_buffer sum;
    tenon_graph *graph = NULL;
    assert_ok(tenon_alloc(stream, "sum", TENON_F32, 1, &sum));
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "total"), tenon_items(0), sum));
    expect_grid(1, 320);

    assert_ok(tenon_graph_begin(stream));
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "plain"), tenon_items(200), 5));
    assert_ok(tenon_graph_end(stream, &graph));
    assert_ok(tenon_graph_set(graph, NULL, "n", TENON_ARG(6)));
    assert_ok(tenon_graph_replay(stream, graph));
    expect_grid(3, 96);
    assert_ok(tenon_device_close(device));
}

static void the_plain_entry_that_replaces_a_variant_keeps_it(void **state)
{
    (void)state;
    static const char tiled[] = "#include <tenon/kernel.h>\n"
                                "TN_KERNEL(k, (int64_t n, TN_GLOBAL int32_t *y))\n"
                                "{\n"
                                "    TN_GROUP_SIZE(96);\n"
                                "    TN_GROUPS(g, n) TN_ITEMS(i, 96) if (g == 0) y[i] = 1;\n"
                                "}\n";
    tenon_device *device = open_gpu(0);
    tenon_stream *stream = tenon_device_stream(device);
    tenon_kernel *kernel = support_kernel(compile(device, tiled), "k");
    tenon_buffer y;
    tenon_graph *graph = NULL;
    assert_ok(tenon_alloc(stream, "y", TENON_I32, 96, &y));
    assert_ok(tenon_graph_begin(stream));
    assert_ok(TENON_LAUNCH(stream, kernel, tenon_groups(5000, 7), 5000, y));
    assert_ok(tenon_graph_end(stream, &graph));
    assert_ok(tenon_graph_replay(stream, graph));
    assert_string_equal(fake_last_launch()->symbol, "tn_variant_k");
    expect_grid(5000, 96);
    assert_ok(tenon_graph_set(graph, NULL, "n", TENON_ARG((int64_t)1 << 33)));
    assert_ok(tenon_graph_replay(stream, graph));
    assert_string_equal(fake_last_launch()->symbol, "tn_kernel_k");
    expect_grid(5000, 96);
    assert_ok(tenon_device_close(device));
}

static void a_size_past_the_kernels_limit_is_refused(void **state)
{
    (void)state;
    tenon_device *device = open_gpu(0);
    tenon_module *module = compile(device, source);
    tenon_kernel *kernel = NULL;
    fake_state()->max_group_size = 128;
    assert_fails(tenon_kernel_get(module, "total", &kernel), TENON_ERROR_UNSUPPORTED,
                 "groups of 320", "at most 128");
    assert_ok(tenon_kernel_get(module, "plain", &kernel));
    assert_ok(tenon_device_close(device));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_FAKE_MACHINE(every_range_gets_the_declared_size),
        ON_FAKE_MACHINE(an_empty_reduction_and_a_graph_keep_it),
        ON_FAKE_MACHINE(the_plain_entry_that_replaces_a_variant_keeps_it),
        ON_FAKE_MACHINE(a_size_past_the_kernels_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
