/* Dynamic shared memory, as it reaches the fake drivers. */
#include "fakes/fake_graph.h"
#include "gpus/fixture.h"

static tenon_device *device;
static tenon_stream *stream;
static tenon_module *forms;
static tenon_buffer y;

static void start(int static_bytes)
{
    fake_state()->static_shared_bytes = static_bytes;
    device = open_gpu(1);
    stream = tenon_device_stream(device);
    forms = support_load(device, "shared_forms");
    assert_ok(tenon_alloc(stream, "y", TENON_I32, 64, &y));
}

static tenon_status launch_tiled(int64_t groups, int32_t n)
{
    return TENON_LAUNCH(stream, support_kernel(forms, "tiled"), tenon_groups(groups, 64), groups, n,
                        y);
}

/* The hidden parameters follow the 24 bytes of the others. */
static void expect_launch(const char *entry, uint32_t n, uint32_t total_bytes)
{
    const uint32_t hidden[] = {n, 8 * n};
    assert_string_equal(fake_last_launch()->symbol, entry);
    assert_int_equal(fake_last_launch()->shared_bytes, total_bytes);
    assert_memory_equal(fake_last_launch()->arguments + 24, hidden, sizeof hidden);
}

static void both_entries_get_what_the_arguments_ask_for(void **state)
{
    (void)state;
    start(0);
    assert_ok(launch_tiled(1, 3));
    expect_launch("tn_kernel_tiled", 3, 16 + 32);
    assert_ok(launch_tiled(1, 20000));
    expect_launch("tn_kernel_tiled", 20000, 180000);
    assert_ok(launch_tiled(5000, 20000));
    expect_launch("tn_variant_tiled", 20000, 180000);
    assert_ok(tenon_fill(stream, y, TENON_ARG(1)));
    assert_int_equal(fake_last_launch()->shared_bytes, 0);
    assert_ok(tenon_device_close(device));
}

/* 25600 gives 230400 bytes, which is 2048 short of the limit. */
static void static_memory_counts_against_the_limit(void **state)
{
    (void)state;
    uint64_t limit = 0;
    start(2041);
    assert_ok(tenon_device_shared_limit(device, &limit));
    assert_int_equal(limit, 232448);
    assert_ok(launch_tiled(1, 25600));
    const uint64_t launches = fake_state()->launch_count;
    assert_fails(launch_tiled(1, 25601), TENON_ERROR_UNSUPPORTED, "needs 232480 bytes", "232448",
                 "a[n] takes 204808 bytes, with n = 25601", "the rest of the kernel takes 2048");
    assert_int_equal(fake_state()->launch_count, launches);
    assert_ok(tenon_device_close(device));
}

static void a_graph_follows_its_arguments(void **state)
{
    (void)state;
    tenon_graph *graph = NULL;
    /* The first ROCm whose graphs take such kernels. */
    fake_state()->version = IS_CUDA ? 0 : 50700000;
    start(0);
    assert_ok(tenon_graph_begin(stream));
    assert_ok(launch_tiled(5000, 3));
    assert_ok(tenon_graph_end(stream, &graph));
    assert_ok(tenon_graph_replay(stream, graph));
    expect_launch("tn_variant_tiled", 3, 48);
    assert_ok(tenon_graph_set(graph, NULL, "n", TENON_ARG(16000)));
    assert_fails(tenon_graph_set(graph, NULL, "n", TENON_ARG(0)), TENON_ERROR_SIGNATURE,
                 "extent 0");
    assert_fails(tenon_graph_set(graph, NULL, "tn_shared_0_", TENON_ARG(1)), TENON_ERROR_NOT_FOUND,
                 "tn_shared_0_");
    assert_ok(tenon_graph_replay(stream, graph));
    expect_launch("tn_variant_tiled", 16000, 144000);
    assert_int_equal(fake_last_graph()->updates, 1);
    assert_ok(tenon_graph_set(graph, NULL, "groups", TENON_ARG((int64_t)1 << 33)));
    assert_ok(tenon_graph_replay(stream, graph));
    expect_launch("tn_kernel_tiled", 16000, 144000);
    assert_ok(tenon_device_close(device));
}

static void constant_arrays_past_48_kb_are_dynamic(void **state)
{
    (void)state;
    if (!IS_CUDA)
        skip();
    start(32 << 10);
    assert_ok(TENON_LAUNCH(stream, support_kernel(forms, "large"), tenon_groups(1, 64), 1, y));
    assert_int_equal(fake_last_launch()->shared_bytes, 64 << 10);
    assert_ok(tenon_device_close(device));

    tenon_kernel *kernel = NULL;
    start(200 << 10);
    assert_fails(tenon_kernel_get(forms, "large", &kernel), TENON_ERROR_UNSUPPORTED,
                 "needs 270336 bytes", "232448");
    assert_ok(tenon_device_close(device));
}

/* Run-time compilers read the rewritten source too, and AMD's needs no dynamic memory for 56 KB. */
static void a_source_is_compiled_at_run_time(void **state)
{
    (void)state;
    static const char source[] = "#include <tenon/kernel.h>\n"
                                 "TN_KERNEL(k, (int32_t n, TN_GLOBAL int32_t *y))\n"
                                 "{\n"
                                 "    TN_SHARED int32_t sized[n], large[14][1024];\n"
                                 "    TN_GROUPS(g, 1) {\n"
                                 "        TN_ITEMS(i, n) sized[i] = large[i][y[0]] = 1;\n"
                                 "        tn_barrier();\n"
                                 "        TN_ITEMS(i, n) y[i] = sized[y[i]] + large[y[i]][i];\n"
                                 "    }\n"
                                 "}\n";
    tenon_module *module = NULL;
    start(0);
    const tenon_status status = tenon_module_compile(device, source, NULL, &module);
    if (status != TENON_ERROR_UNSUPPORTED) {
        assert_ok(status);
        assert_ok(TENON_LAUNCH(stream, support_kernel(module, "k"), tenon_groups(1, 4), 4, y));
        assert_int_equal(fake_last_launch()->shared_bytes, 16 + (IS_CUDA ? 56 << 10 : 0));
    }
    assert_ok(tenon_device_close(device));
    if (status == TENON_ERROR_UNSUPPORTED)
        skip();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_FAKE_MACHINE(both_entries_get_what_the_arguments_ask_for),
        ON_FAKE_MACHINE(static_memory_counts_against_the_limit),
        ON_FAKE_MACHINE(a_graph_follows_its_arguments),
        ON_FAKE_MACHINE(constant_arrays_past_48_kb_are_dynamic),
        ON_FAKE_MACHINE(a_source_is_compiled_at_run_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
