/* Two streams that use the same memory are reported unless an event or a wait orders them. */
#include "fixture.h"

typedef struct scene {
    tenon_stream *first, *second;
    tenon_buffer source, shared, sink;
    tenon_event *event;
} scene;

static scene set_up(void)
{
    scene made = {fixture_stream(),          fixture_stream(),      fixture_ramp("source", 1),
                  fixture_ramp("shared", 0), fixture_fresh("sink"), NULL};
    assert_ok(tenon_event_create(device, &made.event));
    return made;
}

static void produce(const scene *in)
{
    assert_ok(fixture_move(in->first, 0, in->source, in->shared));
}

static tenon_status consume(const scene *in)
{
    return fixture_move(in->second, 0, in->shared, in->sink);
}

static void a_read_after_another_streams_write_is_reported(void **state)
{
    (void)state;
    const scene in = set_up();
    produce(&in);
    assert_reported(consume(&in), "race on from[0], between two streams", "\"shared\"",
                    "written on the other stream by kernel \"move\" at ", "host.tn.c:7");
}

static void a_write_after_another_streams_read_is_reported(void **state)
{
    (void)state;
    const scene in = set_up();
    assert_ok(consume(&in));
    assert_reported(tenon_fill(in.first, in.shared, TENON_ARG(1.0)), "read on the other stream");
}

static void transfers_race_too(void **state)
{
    (void)state;
    double host[COUNT] = {0};
    scene in = set_up();
    assert_ok(tenon_upload(in.first, in.shared, host, sizeof host));
    assert_reported(consume(&in), "written on the other stream by an upload");
    in = set_up();
    produce(&in);
    assert_reported(tenon_download(in.second, host, fixture_slice(in.shared, 2, 1), sizeof *host),
                    "a download has a race on byte 16 of the buffer \"shared\"");
    in = set_up();
    assert_ok(tenon_copy(in.first, in.sink, in.shared));
    assert_reported(tenon_copy(in.second, in.shared, in.source),
                    "read on the other stream by a copy");
}

static void an_event_orders_only_the_work_before_it(void **state)
{
    (void)state;
    const scene in = set_up();
    produce(&in);
    assert_ok(tenon_event_record(in.first, in.event));
    assert_ok(tenon_fill(in.first, fixture_slice(in.source, 9, 1), TENON_ARG(1.0)));
    assert_ok(tenon_stream_wait(in.second, in.event));
    assert_ok(consume(&in));
    assert_reported(fixture_move(in.second, 0, in.source, in.sink), "race on from[9]");
}

static void order_passes_through_a_third_stream(void **state)
{
    (void)state;
    const scene in = set_up();
    tenon_stream *between = fixture_stream();
    produce(&in);
    assert_ok(tenon_event_record(in.first, in.event));
    assert_ok(tenon_stream_wait(between, in.event));
    assert_ok(tenon_event_record(between, in.event));
    assert_ok(tenon_stream_wait(in.second, in.event));
    assert_ok(consume(&in));
}

static void each_way_that_the_host_waits_orders_streams(void **state)
{
    (void)state;
    double total = 0;
    for (int way = 0; way < 5; ++way) {
        const scene in = set_up();
        produce(&in);
        assert_ok(tenon_event_record(in.first, in.event));
        assert_ok(way == 0   ? tenon_sync(in.first)
                  : way == 1 ? tenon_event_sync(in.event)
                  : way == 2 ? tenon_stream_destroy(in.first)
                  : way == 3 ? tenon_download(in.first, &total, fixture_slice(in.source, 0, 1),
                                              sizeof total)
                             : TENON_LAUNCH(in.first, fixture_kernel("sum"), tenon_items(1), 1,
                                            in.source, &total));
        assert_ok(consume(&in));
    }
}

static void waiting_for_one_reader_leaves_the_other(void **state)
{
    (void)state;
    const scene in = set_up();
    assert_ok(fixture_move(in.first, 0, in.shared, in.source));
    assert_ok(consume(&in));
    assert_ok(tenon_sync(in.second));
    assert_reported(tenon_fill(in.second, in.shared, TENON_ARG(1.0)), "read on the other stream");
}

static void streams_may_share_a_buffer_by_elements(void **state)
{
    (void)state;
    const scene in = set_up();
    tenon_kernel *set = fixture_kernel("set_strided");
    for (int turn = 0; turn < 3; ++turn) {
        assert_ok(TENON_LAUNCH(in.first, set, tenon_items(500), 0, 2, 500, in.shared));
        assert_ok(TENON_LAUNCH(in.second, set, tenon_items(500), 1, 2, 500, in.shared));
    }
    assert_reported(TENON_LAUNCH(in.second, set, tenon_items(1), 998, 1, 1, in.shared), "to[998]");
}

static void atomics_of_two_streams_do_not_race(void **state)
{
    (void)state;
    const scene in = set_up();
    assert_ok(TENON_LAUNCH(in.first, fixture_kernel("count"), tenon_items(9), 9, in.shared));
    assert_ok(TENON_LAUNCH(in.second, fixture_kernel("count"), tenon_items(9), 9, in.shared));
    assert_reported(consume(&in), "atomically updated on the other stream");
}

static void the_pool_orders_a_block_that_changes_streams(void **state)
{
    (void)state;
    const scene in = set_up();
    for (int turn = 0; turn < 40; ++turn) {
        tenon_stream *stream = turn % 8 < 7 ? in.first : in.second;
        tenon_buffer buffer;
        assert_ok(tenon_alloc_filled(stream, "passing", TENON_F64, 77, TENON_ARG(1.0), &buffer));
        assert_ok(tenon_free(stream, buffer));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_read_after_another_streams_write_is_reported),
        cmocka_unit_test(a_write_after_another_streams_read_is_reported),
        cmocka_unit_test(transfers_race_too),
        cmocka_unit_test(an_event_orders_only_the_work_before_it),
        cmocka_unit_test(order_passes_through_a_third_stream),
        cmocka_unit_test(each_way_that_the_host_waits_orders_streams),
        cmocka_unit_test(waiting_for_one_reader_leaves_the_other),
        cmocka_unit_test(streams_may_share_a_buffer_by_elements),
        cmocka_unit_test(atomics_of_two_streams_do_not_race),
        cmocka_unit_test(the_pool_orders_a_block_that_changes_streams),
    };
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}
