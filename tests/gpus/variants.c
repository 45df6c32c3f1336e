/* Which of a kernel's entries the driver is given, and on what grid. The kernels are those of
 * tests/variants, where a device checks their results. */
#include "fakes/fake_graph.h"
#include "fixture.h"

#include <tenon/dialect/tiling.h>
#include <tenon/graph.h>

#include <stdlib.h>

#define WIDE ((int64_t)1 << 33)

enum {
    RESIDENT_GROUPS = FAKE_MULTIPROCESSORS * FAKE_THREADS_PER_MULTIPROCESSOR / 256,
    ITEMS_A_GROUP = 256 * 4, /* for a light loop over 32-bit elements */
    LARGE = RESIDENT_GROUPS * ITEMS_A_GROUP
};

static tenon_device *device;
static tenon_stream *stream;
static tenon_module *module;
static tenon_buffer x, y;

/* A null policy leaves the default. */
static void start(const char *policy)
{
    assert_int_equal(setenv("TENON_VARIANTS", policy ? policy : "", 1), 0);
    device = open_gpu(0);
    stream = tenon_device_stream(device);
    module = support_load(device, "variants");
    assert_ok(tenon_alloc(stream, "x", TENON_I32, 4 * (int64_t)LARGE, &x));
    assert_ok(tenon_alloc(stream, "y", TENON_I32, 4 * (int64_t)LARGE, &y));
}

static int stop(void **state)
{
    assert_ok(tenon_device_close(device));
    device = NULL;
    return fake_teardown(state);
}

#define LAUNCH(name, ...) assert_ok(TENON_LAUNCH(stream, support_kernel(module, name), __VA_ARGS__))
#define assert_entry(expected) assert_string_equal(fake_last_launch()->symbol, expected)
#define assert_launch(entry, group_count, size)                    \
    do {                                                           \
        assert_entry(entry);                                       \
        assert_int_equal(fake_last_launch()->groups, group_count); \
        assert_int_equal(fake_last_launch()->group_size, size);    \
    } while (0)

static tn_tiling last_tiling(void)
{
    tn_tiling tiling;
    const fake_launch *launch = fake_last_launch();
    memcpy(&tiling, launch->arguments + launch->argument_bytes - sizeof tiling, sizeof tiling);
    return tiling;
}

/* ---- The policy ---- */

static void a_launch_that_fills_the_device_takes_the_variant(void **state)
{
    (void)state;
    start(NULL);
    LAUNCH("line", tenon_items(LARGE - 1), LARGE - 1, 1, 1, x, y);
    assert_launch("tn_kernel_line", LARGE / 256, 256);
    LAUNCH("line", tenon_items(LARGE), LARGE, 1, 1, x, y);
    assert_launch("tn_variant_line", RESIDENT_GROUPS, 256);
    LAUNCH("line", tenon_items(LARGE), 3 * LARGE + 1, 1, 1, x, y);
    assert_launch("tn_variant_line", 3 * RESIDENT_GROUPS + 1, 256);
}

static void never_keeps_to_the_plain_entry(void **state)
{
    (void)state;
    start("never");
    LAUNCH("line", tenon_items(LARGE), LARGE, 1, 1, x, y);
    assert_launch("tn_kernel_line", LARGE / 256, 256);
}

static void another_policy_is_refused(void **state)
{
    (void)state;
    assert_int_equal(setenv("TENON_VARIANTS", "sometimes", 1), 0);
    assert_fails(tenon_device_open(BACKEND, &device), TENON_ERROR_INVALID_ARGUMENT,
                 "TENON_VARIANTS is \"sometimes\"", "auto, never or always");
}

static void the_range_must_suit_the_variant(void **state)
{
    (void)state;
    start("auto");
    LAUNCH("line", tenon_groups(LARGE, 64), 9, 1, 1, x, y);
    assert_launch("tn_kernel_line", LARGE, 64);
    LAUNCH("tiled_plane", tenon_items(LARGE), 64, 96, 1, x, y);
    assert_entry("tn_kernel_tiled_plane");
    LAUNCH("tiled_plane", tenon_groups(LARGE, 1024), 64, 97, 1, x, y);
    assert_entry("tn_variant_tiled_plane");
    assert_int_equal(fake_last_launch()->groups, 2 * 4);

    /* With an item loop of unknown extent, the author's group size stands. */
    LAUNCH("rows", tenon_groups(LARGE, 128), 500, 7, 1, x, y);
    assert_launch("tn_kernel_rows", LARGE, 128);
    LAUNCH("rows", tenon_groups(LARGE, 48), 500, 7, 1, x, y);
    assert_launch("tn_variant_rows", 7, 48);
}

static void a_variant_whose_groups_are_too_large_is_not_used(void **state)
{
    (void)state;
    fake_state()->max_group_size = 128;
    start("always");
    support_log_begin();
    LAUNCH("line", tenon_items(1280), 1280, 1, 1, x, y);
    assert_contains(support_log_end(), "it needs groups of 256, and would have 128");
    assert_launch("tn_kernel_line", 10, 128);
}

static void a_variant_that_spills_is_not_used_on_cuda(void **state)
{
    (void)state;
    start("auto");
    fake_state()->private_bytes[0] = fake_state()->private_bytes[1] = 64;
    LAUNCH("plane", tenon_items(4 * LARGE), LARGE, 4, 1, x, y);
    assert_entry("tn_variant_plane");
    fake_state()->private_bytes[1] += 8;
    LAUNCH("line", tenon_items(LARGE), LARGE, 1, 1, x, y);
    assert_entry(strcmp(BACKEND, "cuda") == 0 ? "tn_kernel_line" : "tn_variant_line");
}

/* Only the plain loop over groups ends each with a barrier. */
static void groups_that_run_again_keep_their_own_loop(void **state)
{
    (void)state;
    start("always");
    LAUNCH("repeated_groups", tenon_groups(3, 200), 2000, 2, 1, x, y);
    assert_launch("tn_variant_repeated_groups", 3, 200);
}

/* ---- The arguments ---- */

static void one_shared_element_is_an_overlap(void **state)
{
    (void)state;
    tenon_buffer first, second, third;
    start("always");
    assert_ok(tenon_buffer_slice(y, 0, 100, &first));
    assert_ok(tenon_buffer_slice(y, 99, 100, &second));
    assert_ok(tenon_buffer_slice(y, 100, 100, &third));
    const tenon_buffer pairs[][2] = {
        {first, first}, {first, second}, {second, first}, {first, third}, {third, first}};
    for (size_t i = 0; i < COUNT_OF(pairs); ++i) {
        LAUNCH("line", tenon_items(100), 100, 1, 1, pairs[i][0], pairs[i][1]);
        assert_entry(i < 3 ? "tn_kernel_line" : "tn_variant_line");
    }
}

static void extents_and_their_arguments_must_fit_32_bits(void **state)
{
    (void)state;
    tenon_buffer total;
    start("always");
    assert_ok(tenon_alloc(stream, "total", TENON_I64, 1, &total));
    const struct {
        int64_t first, last, height;
        bool fits;
    } cases[] = {{0, INT32_MAX, 1, true},      {-1, INT32_MAX, 1, false},
                 {INT32_MIN, -9, 1, true},     {INT32_MIN - 1LL, -9, 1, false},
                 {WIDE, WIDE + 1, 1, false},   {0, 1, INT32_MAX + 1LL, false},
                 {0, 1 << 20, 1 << 20, false}, {5, -5, -5, true}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        LAUNCH("window_sum", tenon_items(9), cases[i].first, cases[i].last, cases[i].height, total);
        assert_entry(cases[i].fits ? "tn_variant_window_sum" : "tn_kernel_window_sum");
    }
}

/* As tiling.h states it. */
static void expect_quotient(const tn_tiling *tiling, uint64_t dividend)
{
    if (dividend <= INT32_MAX)
        assert_int_equal(2 * dividend * tiling->multiplier[0] >> 32 >> tiling->shift[0],
                         dividend / tiling->extent[0]);
}

/* The error grows with the dividend, and shows first just below a multiple of the divisor. */
static void expect_reciprocal(int64_t divisor, tenon_buffer total)
{
    LAUNCH("window_sum", tenon_items(1), 0, divisor, 1, total);
    assert_entry("tn_variant_window_sum");
    const tn_tiling tiling = last_tiling();
    const uint64_t step = (uint64_t)divisor, last = INT32_MAX / step * step;
    const uint64_t dividends[] = {0, step - 1, step, last - 1, last, last + 1, INT32_MAX};
    assert_int_equal(tiling.extent[0], divisor);
    for (size_t i = 0; i < COUNT_OF(dividends); ++i)
        expect_quotient(&tiling, dividends[i]);
}

static void a_reciprocal_divides_every_slot_exactly(void **state)
{
    (void)state;
    tenon_buffer total;
    uint64_t seed = 1;
    start("always");
    assert_ok(tenon_alloc(stream, "total", TENON_I64, 1, &total));
    for (int64_t divisor = 1; divisor < 3000; ++divisor)
        expect_reciprocal(divisor, total);
    for (int bits = 2; bits <= 31; ++bits) {
        const int64_t power = (int64_t)1 << (bits - 1);
        expect_reciprocal(power, total);
        expect_reciprocal(power + 1, total);
        expect_reciprocal(2 * power - 1, total);
        for (int i = 0; i < 200; ++i)
            expect_reciprocal(power + (int64_t)(support_random(&seed) % (uint64_t)power), total);
    }
}

/* ---- Graphs ---- */

static void replay_window(tenon_graph *graph, int64_t first, int64_t last)
{
    assert_ok(tenon_graph_set(graph, NULL, "last", TENON_ARG(-2 * WIDE)));
    assert_ok(tenon_graph_set(graph, NULL, "first", TENON_ARG(first)));
    assert_ok(tenon_graph_set(graph, NULL, "last", TENON_ARG(last)));
    assert_ok(tenon_graph_replay(stream, graph));
}

static void expect_replayed_variant(tenon_graph *graph, int64_t count, uint32_t groups)
{
    replay_window(graph, 0, count);
    assert_launch("tn_variant_window", groups, 256);
    assert_int_equal(last_tiling().extent[0], count > 0 ? count : 0);
}

static void follow_extents(bool is_native)
{
    tenon_graph *graph = NULL;
    start("always");
    assert_ok(tenon_graph_begin(stream));
    LAUNCH("window", tenon_items(2048), 0, 2048, y);
    assert_ok(tenon_graph_end(stream, &graph));
    for (int round = 0; round < 2; ++round) {
        expect_replayed_variant(graph, 2048, 2048 / ITEMS_A_GROUP);
        expect_replayed_variant(graph, LARGE + 1, RESIDENT_GROUPS + 1);
        expect_replayed_variant(graph, -4, 1);
        expect_replayed_variant(graph, 5000, 5);
        if (is_native)
            assert_int_equal(fake_last_graph()->nodes[0].groups, 5);

        replay_window(graph, WIDE, WIDE + 9000);
        assert_launch("tn_kernel_window", 2048 / 256, 256);
        assert_int_equal(fake_last_launch()->argument_bytes, 24);
        assert_memory_equal(fake_last_launch()->arguments, ((int64_t[]){WIDE, WIDE + 9000}), 16);
    }
    expect_replayed_variant(graph, 7000, 7);
    if (is_native)
        assert_int_equal(fake_last_graph()->nodes[0].groups, 7);
    assert_ok(tenon_graph_destroy(graph));
}

static void the_drivers_graph_follows_its_extents(void **state)
{
    (void)state;
    /* The runtimes before ROCm 5.7 get no graphs. */
    fake_state()->version = IS_CUDA ? 0 : 50700000;
    follow_extents(true);
}

static void a_graph_follows_its_extents_step_by_step(void **state)
{
    (void)state;
    assert_int_equal(setenv("TENON_SYNC", "1", 1), 0);
    follow_extents(false);
    assert_int_equal(unsetenv("TENON_SYNC"), 0);
}

/* Its scratch memory has room for the partial values of the groups that were recorded. */
static void a_replayed_reduction_gains_no_groups(void **state)
{
    (void)state;
    tenon_graph *graph = NULL;
    tenon_buffer total;
    start("always");
    assert_ok(tenon_alloc(stream, "total", TENON_I64, 1, &total));
    assert_ok(tenon_graph_begin(stream));
    LAUNCH("window_sum", tenon_items(16384), 0, 16384, 1, total);
    assert_ok(tenon_graph_end(stream, &graph));
    assert_ok(tenon_graph_replay(stream, graph));
    const uint32_t groups = fake_last_launch()->groups;
    replay_window(graph, 0, 1 << 30);
    assert_launch("tn_variant_window_sum", groups, 256);
    replay_window(graph, 0, WIDE);
    assert_entry("tn_kernel_window_sum");
    assert_in_range(fake_last_launch()->groups, 1, groups);
    assert_ok(tenon_graph_destroy(graph));
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, fake_setup, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_launch_that_fills_the_device_takes_the_variant),
        TEST(never_keeps_to_the_plain_entry),
        TEST(another_policy_is_refused),
        TEST(the_range_must_suit_the_variant),
        TEST(a_variant_whose_groups_are_too_large_is_not_used),
        TEST(a_variant_that_spills_is_not_used_on_cuda),
        TEST(groups_that_run_again_keep_their_own_loop),
        TEST(one_shared_element_is_an_overlap),
        TEST(extents_and_their_arguments_must_fit_32_bits),
        TEST(a_reciprocal_divides_every_slot_exactly),
        TEST(the_drivers_graph_follows_its_extents),
        TEST(a_graph_follows_its_extents_step_by_step),
        TEST(a_replayed_reduction_gains_no_groups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
