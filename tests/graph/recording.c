/* What may be recorded, and what becomes of a recording when a call is refused. */
#include "fixture.h"

static void assert_spoilt(tenon_status status, const char *cause)
{
    tenon_graph *graph = (tenon_graph *)&graph;
    assert_true(tenon_graph_is_recording(stream));
    assert_fails(tenon_graph_end(stream, &graph), status, "would lack work", cause);
    assert_null(graph);
    assert_false(tenon_graph_is_recording(stream));
}

#define assert_spoils(call, status, cause)                                        \
    do {                                                                          \
        assert_ok(tenon_graph_begin(stream));                                     \
        add(1, x, x);                                                             \
        support_assert_fails(call, status, "the call", __FILE__, __LINE__, cause, \
                             (const char *)NULL);                                 \
        add(1, x, x);                                                             \
        assert_spoilt(status, cause);                                             \
    } while (0)

static void recorded_work_runs_only_when_replayed(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 5), y = zeros("y", TENON_I32, 5);
    assert_ok(tenon_graph_begin(stream));
    assert_ok(tenon_fill(stream, x, TENON_ARG(7)));
    add(1, x, x);
    assert_ok(tenon_copy(stream, y, x));
    tenon_graph *graph = end();
    assert_int_equal(last_of(x) + last_of(y), 0);
    assert_int_equal(tenon_graph_describe(graph)->steps, 3);
    assert_ok(tenon_graph_replay(stream, graph));
    assert_int_equal(last_of(y), 8);
}

static void calls_that_need_the_host_are_refused_and_spoil_the_recording(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 1);
    const tenon_status refused = TENON_ERROR_RECORDING;
    tenon_event *event = NULL;
    int32_t host = 99;
    assert_ok(tenon_event_create(device, &event));
    assert_ok(tenon_event_record(stream, event));
    assert_ok(tenon_graph_begin(stream));
    tenon_graph *other = end();

    assert_spoils(tenon_upload(stream, x, &host, sizeof host), refused, "tenon_upload");
    assert_spoils(tenon_download(stream, &host, x, sizeof host), refused, "tenon_download");
    assert_spoils(TENON_LAUNCH(stream, step("total"), tenon_items(1), 1, x, &host), refused,
                  "\"result\" to the host");
    assert_spoils(tenon_sync(stream), refused, "tenon_sync");
    assert_spoils(tenon_event_record(stream, event), refused, "tenon_event_record");
    assert_spoils(tenon_stream_wait(stream, event), refused, "tenon_stream_wait");
    assert_spoils(tenon_graph_replay(stream, other), refused, "tenon_graph_replay");
    assert_spoils(tenon_graph_begin(stream), refused, "already recording");
    assert_spoils(tenon_graph_refuse(stream, "solve"), refused, "solve");
    assert_ok(tenon_graph_refuse(stream, "solve"));
    assert_int_equal(host, 99);
    assert_int_equal(last_of(x), 0);
}

static void a_launch_copy_or_fill_that_fails_spoils_the_recording(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 2);
    assert_spoils(TENON_LAUNCH(stream, step("add"), tenon_items(1), 1, 0.5, x, x),
                  TENON_ERROR_SIGNATURE, "\"amount\"");
    assert_spoils(TENON_LAUNCH(stream, NULL, tenon_items(1), 1), TENON_ERROR_INVALID_ARGUMENT,
                  "kernel is null");
    assert_spoils(tenon_copy(stream, x, x), TENON_ERROR_INVALID_ARGUMENT, "overlap");
    assert_spoils(tenon_fill(stream, x, TENON_ARG(0.5)), TENON_ERROR_SIGNATURE, "cannot fill");
}

static void other_streams_run_as_usual_meanwhile(void **state)
{
    (void)state;
    const tenon_buffer x = zeros("x", TENON_I32, 1);
    tenon_stream *other = NULL;
    assert_ok(tenon_sync(stream));
    assert_ok(tenon_stream_create(device, &other));
    assert_ok(tenon_graph_begin(stream));
    assert_ok(tenon_fill(other, x, TENON_ARG(4)));
    assert_ok(tenon_stream_destroy(other));
    tenon_graph *graph = end();
    assert_int_equal(tenon_graph_describe(graph)->steps, 0);
    assert_ok(tenon_graph_replay(stream, graph));
    assert_int_equal(last_of(x), 4);
}

static void a_freed_temporary_is_stale_but_kept_for_the_graph(void **state)
{
    (void)state;
    const tenon_buffer y = zeros("y", TENON_I32, 64);
    const uint64_t before = live_bytes();
    tenon_buffer unused;
    assert_ok(tenon_graph_begin(stream));
    const tenon_buffer temporary = zeros("temporary", TENON_I32, 64);
    add(5, temporary, y);
    assert_ok(tenon_free(stream, temporary));
    assert_ok(tenon_alloc(stream, "unused", TENON_I32, 1000, &unused));
    assert_ok(tenon_free(stream, unused));
    tenon_graph *graph = end();
    assert_fails(tenon_free(stream, temporary), TENON_ERROR_STALE_HANDLE, "freed");
    assert_int_equal(tenon_graph_describe(graph)->held_bytes, 256);

    tenon_buffer later;
    assert_ok(tenon_pool_trim(device));
    assert_ok(tenon_alloc_filled(stream, "later", TENON_I32, 64, TENON_ARG(9), &later));
    assert_ok(tenon_graph_replay(stream, graph));
    assert_int_equal(last_of(y), 5);
    assert_int_equal(last_of(later), 9);
    assert_ok(tenon_free(stream, later));
    assert_int_equal(live_bytes(), before + 256);
    assert_ok(tenon_graph_destroy(graph));
    assert_int_equal(live_bytes(), before);
}

static void a_recording_that_is_given_up_leaves_nothing(void **state)
{
    (void)state;
    const uint64_t before = live_bytes();
    tenon_graph *graph = NULL;
    for (int way = 0; way < 3; ++way) {
        tenon_stream *own = NULL;
        tenon_buffer temporary;
        assert_ok(tenon_stream_create(device, &own));
        assert_ok(tenon_graph_begin(own));
        assert_ok(tenon_alloc_filled(own, "t", TENON_I32, 8, TENON_ARG(1), &temporary));
        assert_ok(tenon_free(own, temporary));
        if (way == 0)
            assert_ok(tenon_graph_cancel(own));
        if (way == 1)
            assert_fails(tenon_graph_end(own, NULL), TENON_ERROR_INVALID_ARGUMENT, "null");
        assert_int_equal(tenon_graph_is_recording(own), way == 2);
        assert_ok(tenon_stream_destroy(own));
        assert_int_equal(live_bytes(), before);
    }
    assert_fails(tenon_graph_end(stream, &graph), TENON_ERROR_INVALID_ARGUMENT, "not recording");
}

static void closing_a_device_ends_its_recording_and_its_graphs(void **state)
{
    (void)state;
    const uint64_t before = live_bytes();
    tenon_device *second = support_open();
    tenon_stream *own = tenon_device_stream(second);
    tenon_graph *graph = NULL;
    tenon_buffer x;
    assert_ok(tenon_graph_begin(own));
    assert_ok(tenon_alloc_filled(own, "x", TENON_I32, 8, TENON_ARG(1), &x));
    assert_ok(tenon_graph_end(own, &graph));
    assert_ok(tenon_graph_replay(stream, graph));
    assert_ok(tenon_graph_begin(own));
    assert_ok(tenon_fill(own, x, TENON_ARG(2)));
    assert_ok(tenon_free(own, x));
    assert_ok(tenon_device_close(second));
    assert_fails(tenon_graph_replay(stream, graph), TENON_ERROR_STALE_HANDLE, "graph");
    assert_int_equal(live_bytes(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recorded_work_runs_only_when_replayed),
        cmocka_unit_test(calls_that_need_the_host_are_refused_and_spoil_the_recording),
        cmocka_unit_test(a_launch_copy_or_fill_that_fails_spoils_the_recording),
        cmocka_unit_test(other_streams_run_as_usual_meanwhile),
        cmocka_unit_test(a_freed_temporary_is_stale_but_kept_for_the_graph),
        cmocka_unit_test(a_recording_that_is_given_up_leaves_nothing),
        cmocka_unit_test(closing_a_device_ends_its_recording_and_its_graphs),
    };
    return RUN_ON_DEVICE(tests);
}
