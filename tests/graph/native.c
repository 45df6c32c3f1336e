/* What the cuda and hip backends ask of their drivers for a graph, seen through the fake ones. */
#include "fakes/fake_graph.h"
#include "gpus/fixture.h"
#include "workout.h"

#include <stdlib.h>

enum {
    ROCM_5_2 = 50200000,
    ROCM_5_7 = 50700000
};

static int open_fake(void **state)
{
    (void)fake_setup(state);
    device = open_gpu(1);
    fake_state()->version = IS_CUDA ? 0 : ROCM_5_7;
    stream = tenon_device_stream(device);
    return 0;
}

static int close_fake(void **state)
{
    (void)tenon_device_close(device);
    unsetenv("TENON_SYNC");
    return fake_teardown(state);
}

#define ON_FAKE_GPU(test) cmocka_unit_test_setup_teardown(test, open_fake, close_fake)

static const fake_node *replayed_nodes(tenon_graph *graph)
{
    assert_true(tenon_graph_describe(graph)->is_native);
    assert_ok(tenon_graph_replay(stream, graph));
    return fake_last_graph()->nodes;
}

static void cuda_gets_the_edges_of_a_diamond_and_hip_a_chain(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 300), y = zeros("y", TENON_I32, 600);
    assert_ok(tenon_graph_begin(stream));
    add(1, x, x);
    add(1, x, part(y, 0, 300));
    assert_ok(tenon_copy(stream, part(y, 300, 300), x));
    add(1, y, x);
    const fake_node *nodes = replayed_nodes(end());
    const uint32_t diamond[] = {0, 1 << 0, 1 << 0, 1 << 1 | 1 << 2};
    const uint32_t chain[] = {0, 1 << 0, 1 << 1, 1 << 2};
    for (size_t i = 0; i < COUNT_OF(diamond); ++i)
        assert_int_equal(nodes[i].after | nodes[i].early_after, IS_CUDA ? diamond[i] : chain[i]);
    assert_int_equal(nodes[2].bytes, 1200);
    assert_true(nodes[3].groups * nodes[3].group_size >= 300);
}

/* HIP's scheduler drops the waits of a node's later children. */
static void no_node_of_a_hip_graph_has_two_children(void **state)
{
    (void)state;
    const int readers = 12;
    const tenon_buffer x = zeros("x", TENON_I32, 1), y = zeros("y", TENON_I32, readers);
    assert_ok(tenon_graph_begin(stream));
    add(1, x, x);
    for (int i = 0; i < readers; ++i)
        add(1, x, part(y, i, 1));
    const fake_node *nodes = replayed_nodes(end());
    for (int i = 1; i <= readers; ++i)
        assert_int_equal(nodes[i].after | nodes[i].early_after, IS_CUDA ? 1 : 1 << (i - 1));
}

static void only_a_kernel_that_waits_first_starts_early(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 1), y = zeros("y", TENON_I32, 1);
    assert_ok(tenon_graph_begin(stream));
    add(1, x, x);
    add(1, x, x);
    assert_ok(TENON_LAUNCH(stream, step("eager"), tenon_items(1), 1, x, y));
    assert_ok(TENON_LAUNCH(stream, step("patient"), tenon_items(1), 1, y, x));
    assert_ok(tenon_copy(stream, y, x));
    add(1, y, y);
    assert_ok(TENON_LAUNCH(stream, step("total"), tenon_items(1), 1, y, y));
    const fake_node *nodes = replayed_nodes(end());
    const bool early[] = {false, STARTS_EARLY, false, STARTS_EARLY, false, false, STARTS_EARLY};
    for (size_t i = 1; i < COUNT_OF(early); ++i) {
        assert_int_equal(early[i] ? nodes[i].early_after : nodes[i].after, 1 << (i - 1));
        assert_int_equal(early[i] ? nodes[i].after : nodes[i].early_after, 0);
    }
}

static void reductions_that_may_overlap_have_scratch_memory_apart(void **state)
{
    (void)state;
    if (!IS_CUDA)
        skip();
    const tenon_buffer x = zeros("x", TENON_I32, 9000), sums = zeros("sums", TENON_I32, 20);
    assert_ok(tenon_graph_begin(stream));
    for (int i = 0; i < 20; ++i)
        assert_ok(
            TENON_LAUNCH(stream, step("total"), tenon_items(9000), 9000, x, part(sums, i, 1)));
    const fake_node *nodes = replayed_nodes(end());
    uint64_t scratch[20];
    for (int i = 0; i < 20; ++i) {
        memcpy(&scratch[i], nodes[i].arguments + 24, sizeof *scratch);
        const uint64_t bytes = (1 + nodes[i].groups) * (uint64_t)TN_SCRATCH_ROW;
        const uint32_t after = nodes[i].after | nodes[i].early_after;
        assert_true(i >= 16 || after == 0);
        for (int j = 0; j < i; ++j)
            assert_true(after >> j & 1 || scratch[i] >= scratch[j] + bytes ||
                        scratch[j] >= scratch[i] + bytes);
    }
}

static void a_result_that_one_replay_leaves_unset_is_reported(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 1), sums = zeros("sums", TENON_I32, 2);
    assert_ok(tenon_graph_begin(stream));
    for (int i = 0; i < 2; ++i)
        assert_ok(TENON_LAUNCH(stream, step("total"), tenon_items(1), 1, x, part(sums, i, 1)));
    tenon_graph *graph = end();
    for (int i = 0; i < 8; ++i) {
        fake_state()->leaves_results_unset = i == 6;
        (void)replayed_nodes(graph);
        if (i == 0 || i == 4)
            assert_ok(tenon_sync(stream));
    }
    assert_int_equal(fake_last_graph()->updates, 0);
    assert_fails(tenon_sync(stream), TENON_ERROR_DEVICE_FAULT,
                 "without setting \"result\" of kernel \"total\"");
}

static void only_steps_whose_values_changed_are_updated(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 1);
    assert_ok(tenon_graph_begin(stream));
    add(7, x, x);
    add(1, x, x);
    tenon_graph *graph = end();
    assert_ok(tenon_graph_set(graph, NULL, "amount", TENON_ARG(7)));
    assert_int_equal(replayed_nodes(graph)[1].arguments[8], 7);
    assert_int_equal(replayed_nodes(graph)[1].arguments[8], 7);
    assert_int_equal(fake_last_graph()->updates, 1);
}

/* HIP keeps memory for each update of an executable graph, until that is destroyed. Every so often
 * one of the driver's calls fails, and the replay is tried again. */
static void endless_changes_hold_bounded_memory_and_lose_no_value(void **state)
{
    (void)state;
    if (IS_CUDA)
        skip();
    fake_machine *machine = fake_state();
    const tenon_buffer x = zeros("x", TENON_I32, 1);
    assert_ok(tenon_graph_begin(stream));
    assert_ok(tenon_graph_section(stream, "once"));
    add(1, x, x);
    assert_ok(tenon_graph_section(stream, "often"));
    add(1, x, x);
    tenon_graph *graph = end();
    assert_ok(tenon_graph_set(graph, "once", "amount", TENON_ARG(7)));
    for (int32_t amount = 2; amount < 20000; ++amount) {
        assert_ok(tenon_graph_set(graph, "often", "amount", TENON_ARG(amount)));
        machine->failing_call = amount < 10000 ? 0 : machine->calls + 1 + (uint64_t)amount % 7;
        (void)tenon_graph_replay(stream, graph);
        machine->failing_call = 0;
        const fake_node *nodes = replayed_nodes(graph);
        assert_int_equal(nodes[0].arguments[8], 7);
        assert_memory_equal(nodes[1].arguments + 8, &amount, sizeof amount);
        assert_in_range(fake_last_graph()->updates, 0, 2000);
        assert_int_equal(machine->gpus[1].live[FAKE_GRAPH], 2);
    }
}

static void fault_in_total(const fake_launch *launch)
{
    if (strstr(launch->symbol, "total"))
        fake_state()->gpus[1].fault = FAKE_ILLEGAL_ADDRESS;
}

static void a_fault_names_the_kernels_of_the_graph(void **state)
{
    (void)state;
    const struct workout work = workout_prepare();
    tenon_graph *graph = NULL;
    assert_ok(workout_record(&work, &graph));
    fake_state()->on_launch = fault_in_total;
    (void)tenon_graph_replay(stream, graph);
    assert_fails(tenon_sync(stream), TENON_ERROR_DEVICE_FAULT, "a graph of 13 steps",
                 "kernel \"add\" of \"steps\"", "kernel \"total\" of \"steps\"", "TENON_SYNC=1");
    assert_fails(tenon_graph_destroy(graph), TENON_ERROR_DEVICE_FAULT, "ILLEGAL_ADDRESS");
}

static void waiting_after_each_launch_names_the_step(void **state)
{
    (void)state;
    const struct workout work = workout_prepare();
    tenon_graph *graph = NULL;
    tenon_stream *careful = NULL;
    assert_ok(workout_record(&work, &graph));
    assert_ok(tenon_sync(stream));
    setenv("TENON_SYNC", "1", 1);
    assert_ok(tenon_stream_create(device, &careful));
    fake_state()->on_launch = fault_in_total;
    assert_fails(tenon_graph_replay(careful, graph), TENON_ERROR_DEVICE_FAULT, "step 13 of 13",
                 "kernel \"total\"");
    assert_null(strstr(tenon_last_error(), "\"add\""));
}

static void a_graph_is_refused_on_another_gpu(void **state)
{
    (void)state;
    tenon_device *other = open_gpu(0);
    assert_ok(tenon_graph_begin(stream));
    assert_fails(tenon_graph_replay(tenon_device_stream(other), end()),
                 TENON_ERROR_INVALID_ARGUMENT, BACKEND ":0", BACKEND ":1");
    assert_ok(tenon_device_close(other));
}

static void an_old_hip_runtime_gets_the_steps_in_order(void **state)
{
    (void)state;
    if (IS_CUDA)
        skip();
    const struct workout work = workout_prepare();
    const uint64_t launches = fake_state()->launch_count;
    tenon_graph *graph = NULL;
    fake_state()->version = ROCM_5_2;
    assert_ok(workout_run(&work, &graph));
    assert_false(tenon_graph_describe(graph)->is_native);
    assert_int_equal(fake_state()->launch_count - launches, 1 + 2 * 12);
}

static void each_driver_call_may_fail_without_a_leak(void **state)
{
    fake_machine *machine = fake_state();
    uint64_t failing = 0;
    for (bool reached = true; reached;) {
        const struct workout work = workout_prepare();
        tenon_graph *graph = NULL;
        fake_set_current(1);
        machine->failing_call = machine->calls + ++failing;
        const tenon_status status = workout_run(&work, &graph);
        reached = machine->failed_call != NULL;
        machine->failing_call = 0;
        assert_int_equal(status != TENON_OK, reached);
        (void)close_fake(state);
        (void)open_fake(state);
    }
    assert_true(failing > 60);
}

static void a_graph_is_released_whichever_call_fails(void **state)
{
    fake_machine *machine = fake_state();
    uint64_t failing = 0;
    for (bool reached = true; reached;) {
        const struct workout work = workout_prepare();
        tenon_graph *graph = NULL;
        assert_ok(workout_run(&work, &graph));
        fake_set_current(1);
        machine->failing_call = machine->calls + ++failing;
        (void)tenon_graph_destroy(graph);
        reached = machine->failed_call != NULL;
        machine->failing_call = 0;
        (void)close_fake(state);
        (void)open_fake(state);
    }
    assert_true(failing > 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_FAKE_GPU(cuda_gets_the_edges_of_a_diamond_and_hip_a_chain),
        ON_FAKE_GPU(no_node_of_a_hip_graph_has_two_children),
        ON_FAKE_GPU(only_a_kernel_that_waits_first_starts_early),
        ON_FAKE_GPU(reductions_that_may_overlap_have_scratch_memory_apart),
        ON_FAKE_GPU(a_result_that_one_replay_leaves_unset_is_reported),
        ON_FAKE_GPU(only_steps_whose_values_changed_are_updated),
        ON_FAKE_GPU(endless_changes_hold_bounded_memory_and_lose_no_value),
        ON_FAKE_GPU(a_fault_names_the_kernels_of_the_graph),
        ON_FAKE_GPU(waiting_after_each_launch_names_the_step),
        ON_FAKE_GPU(a_graph_is_refused_on_another_gpu),
        ON_FAKE_GPU(an_old_hip_runtime_gets_the_steps_in_order),
        ON_FAKE_GPU(each_driver_call_may_fail_without_a_leak),
        ON_FAKE_GPU(a_graph_is_released_whichever_call_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
