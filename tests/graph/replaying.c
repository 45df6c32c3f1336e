/* What a graph depends on, and replays beside other work. */
#include "fixture.h"

#include <pthread.h>

static tenon_graph *increments(tenon_buffer x, int count)
{
    assert_ok(tenon_graph_begin(stream));
    for (int i = 0; i < count; ++i)
        add(1, x, x);
    return end();
}

static void a_graph_whose_buffer_was_freed_is_refused_whole(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 4), doomed = zeros("doomed", TENON_I32, 4);
    assert_ok(tenon_graph_begin(stream));
    add(1, x, x);
    add(1, doomed, doomed);
    tenon_graph *graph = end();
    assert_ok(tenon_free(stream, doomed));
    const tenon_buffer successor = zeros("successor", TENON_I32, 4);
    assert_fails(tenon_graph_replay(stream, graph), TENON_ERROR_STALE_HANDLE, "\"doomed\"",
                 "freed");
    assert_int_equal(last_of(x) + last_of(successor), 0);
    assert_ok(tenon_graph_destroy(graph));
}

static void a_buffer_that_one_recording_frees_is_lost_to_earlier_graphs(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 4);
    tenon_graph *earlier = increments(x, 1);
    assert_ok(tenon_graph_begin(stream));
    add(1, x, x);
    assert_ok(tenon_free(stream, x));
    assert_ok(tenon_graph_replay(stream, end()));
    assert_fails(tenon_graph_replay(stream, earlier), TENON_ERROR_STALE_HANDLE, "\"x\"");
}

static void a_buffer_freed_elsewhere_during_the_recording_fails_its_end(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 4);
    tenon_stream *other = NULL;
    tenon_graph *graph = NULL;
    assert_ok(tenon_stream_create(device, &other));
    assert_ok(tenon_graph_begin(stream));
    add(1, x, x);
    assert_ok(tenon_free(other, x));
    assert_fails(tenon_graph_end(stream, &graph), TENON_ERROR_STALE_HANDLE, "\"x\"", "freed");
}

static void a_graph_whose_module_was_unloaded_is_refused(void **state)
{
    (void)state;
    tenon_device *second = support_open();
    tenon_module *module = support_load(second, "steps");
    const tenon_buffer x = zeros("x", TENON_I32, 1);
    assert_ok(tenon_graph_begin(stream));
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "add"), tenon_items(1), 1, 1, x, x));
    tenon_graph *graph = end();
    assert_ok(tenon_graph_replay(stream, graph));
    assert_ok(tenon_module_unload(module));
    assert_fails(tenon_graph_replay(stream, graph), TENON_ERROR_STALE_HANDLE,
                 "kernel \"add\" of \"steps\"", "unloaded");
    assert_fails(tenon_graph_set(graph, NULL, "amount", TENON_ARG(2)), TENON_ERROR_STALE_HANDLE,
                 "unloaded");
    assert_ok(tenon_graph_destroy(graph));
    assert_ok(tenon_device_close(second));
    assert_int_equal(last_of(x), 1);
}

static void a_graph_outlives_the_stream_that_recorded_it(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 50000), sum = zeros("sum", TENON_I32, 1);
    tenon_stream *own = NULL;
    tenon_graph *graph = NULL;
    add(2, x, x);
    assert_ok(tenon_stream_create(device, &own));
    assert_ok(tenon_graph_begin(own));
    assert_ok(TENON_LAUNCH(own, step("total"), tenon_items(x.count), x.count, x, sum));
    assert_ok(tenon_graph_end(own, &graph));
    assert_ok(tenon_stream_destroy(own));
    assert_ok(tenon_graph_replay(stream, graph));
    assert_int_equal(last_of(sum), 100000);
}

static void memory_is_not_reused_while_a_replay_on_another_stream_needs_it(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 1 << 16);
    tenon_graph *graph = increments(x, 300);
    tenon_stream *other = NULL;
    assert_ok(tenon_stream_create(device, &other));
    assert_ok(tenon_sync(stream));
    assert_ok(tenon_graph_replay(other, graph));
    assert_ok(tenon_free(stream, x));
    const tenon_buffer next = zeros("next", TENON_I32, 1 << 16);
    assert_ok(tenon_stream_destroy(other));
    assert_int_equal(last_of(next), 0);
}

enum {
    THREADS = 4,
    REPLAYS = 50
};

static void *replay_on_a_new_stream(void *graph)
{
    tenon_stream *own = NULL;
    tenon_status status = tenon_stream_create(device, &own);
    for (int i = 0; i < REPLAYS && status == TENON_OK; ++i) {
        status = tenon_graph_set(graph, NULL, "amount", TENON_ARG(2));
        status = status ? status : tenon_graph_replay(own, graph);
    }
    return status == TENON_OK && tenon_stream_destroy(own) == TENON_OK ? graph : NULL;
}

static void replays_from_several_threads_take_turns(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 100);
    tenon_graph *graph = increments(x, 3);
    pthread_t threads[THREADS];
    assert_ok(tenon_sync(stream));
    for (int i = 0; i < THREADS; ++i)
        assert_int_equal(pthread_create(&threads[i], NULL, replay_on_a_new_stream, graph), 0);
    for (int i = 0; i < THREADS; ++i) {
        void *result = NULL;
        assert_int_equal(pthread_join(threads[i], &result), 0);
        assert_ptr_equal(result, graph);
    }
    assert_int_equal(last_of(x), THREADS * REPLAYS * 3 * 2);
}

static void a_destroyed_graph_is_stale(void **state)
{
    (void)state;
    tenon_graph *graph = increments(zeros("x", TENON_I32, 1), 1);
    assert_ok(tenon_graph_destroy(graph));
    assert_ok(tenon_graph_destroy(NULL));
    assert_null(tenon_graph_describe(graph));
    assert_fails(tenon_graph_replay(stream, graph), TENON_ERROR_STALE_HANDLE, "destroyed");
    assert_fails(tenon_graph_destroy(graph), TENON_ERROR_STALE_HANDLE, "destroyed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_graph_whose_buffer_was_freed_is_refused_whole),
        cmocka_unit_test(a_buffer_that_one_recording_frees_is_lost_to_earlier_graphs),
        cmocka_unit_test(a_buffer_freed_elsewhere_during_the_recording_fails_its_end),
        cmocka_unit_test(a_graph_whose_module_was_unloaded_is_refused),
        cmocka_unit_test(a_graph_outlives_the_stream_that_recorded_it),
        cmocka_unit_test(memory_is_not_reused_while_a_replay_on_another_stream_needs_it),
        cmocka_unit_test(replays_from_several_threads_take_turns),
        cmocka_unit_test(a_destroyed_graph_is_stale),
    };
    return RUN_ON_DEVICE(tests);
}
