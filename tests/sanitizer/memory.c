/* What the sanitizer knows of buffers: their bounds, and which of their bytes have been written. */
#include "fixture.h"
#include "kernels/host.h"

static void a_slice_ends_where_the_next_argument_begins(void **state)
{
    (void)state;
    const tenon_buffer whole = fixture_ramp("field", 1);
    const tenon_buffer low = fixture_slice(whole, 10, 20), high = fixture_slice(whole, 30, 20);
    tenon_stream *stream = fixture_stream();
    assert_ok(fixture_move(stream, 0, low, high));
    assert_ok(tenon_sync(stream));
    assert_reported(fixture_move(fixture_stream(), 20, low, high), "from[20], outside the slice",
                    "slice of the buffer \"field\": 20 elements, from element 10 of 1000");
    assert_reported(fixture_move(fixture_stream(), -20, high, low), "from[-20], outside the slice");
    assert_reported(fixture_move(fixture_stream(), 0, fixture_slice(whole, 30, 0), high),
                    "from[0], outside");
}

static void an_index_that_leads_into_another_buffer_is_outside(void **state)
{
    (void)state;
    tenon_stream *stream = fixture_stream();
    const tenon_buffer from = fixture_ramp("from", 1), to = fixture_ramp("to", 1);
    void *addresses[2];
    assert_ok(tenon_buffer_native(stream, from, &addresses[0], NULL));
    assert_ok(tenon_buffer_native(stream, to, &addresses[1], NULL));
    const int64_t apart = ((intptr_t)addresses[1] - (intptr_t)addresses[0]) / 8;
    assert_reported(fixture_move(stream, apart, from, to), "reads from[", "outside the buffer");
}

static void the_pool_hides_no_overrun(void **state)
{
    (void)state;
    tenon_stream *stream = fixture_stream();
    tenon_buffer three;
    assert_ok(tenon_alloc(stream, "three", TENON_F64, 3, &three));
    assert_reported(
        TENON_LAUNCH(stream, fixture_kernel("set_strided"), tenon_items(1), 3, 1, 1, three),
        "to[3], outside the buffer", "\"three\", of 3 elements");
}

static void arguments_that_overlap_race_and_can_be_compared(void **state)
{
    (void)state;
    tenon_stream *stream = fixture_stream();
    const tenon_buffer whole = fixture_ramp("field", 1);
    const tenon_buffer low = fixture_slice(whole, 0, 20), high = fixture_slice(whole, 5, 20);
    int64_t apart = 0;
    assert_ok(TENON_LAUNCH(stream, fixture_kernel("distance"), tenon_items(1), low, high, &apart));
    assert_int_equal(apart, 5);
    assert_ok(fixture_move(stream, 0, low, low));
    assert_reported(fixture_move(stream, 0, low, high), "race on from[5], between two visits");
}

static void a_result_may_lie_in_an_input(void **state)
{
    (void)state;
    tenon_stream *stream = fixture_stream();
    const tenon_buffer ramp = fixture_ramp("ramp", 1), first = fixture_slice(ramp, 0, 1);
    double total = 0;
    assert_ok(TENON_LAUNCH(stream, fixture_kernel("sum"), tenon_items(COUNT), COUNT, ramp, first));
    assert_ok(tenon_download(stream, &total, first, sizeof total));
    assert_true(total == 499500);
}

static void each_way_of_writing_counts_for_its_own_bytes(void **state)
{
    (void)state;
    tenon_stream *stream = fixture_stream();
    const tenon_buffer field = fixture_fresh("field"), sink = fixture_fresh("sink");
    const double values[100] = {0};
    void *address = NULL;
    assert_ok(tenon_upload(stream, fixture_slice(field, 0, 100), values, sizeof values));
    assert_ok(tenon_fill(stream, fixture_slice(field, 100, 500), TENON_ARG(1.0)));
    assert_ok(tenon_copy(stream, fixture_slice(field, 600, 100), fixture_slice(field, 0, 100)));
    assert_ok(tenon_buffer_native(stream, fixture_slice(field, 700, 100), &address, NULL));
    assert_ok(TENON_LAUNCH(stream, fixture_kernel("sum"), tenon_items(1), 1, field,
                           fixture_slice(field, 800, 1)));
    assert_ok(fixture_move(stream, 0, field, fixture_slice(sink, 0, 801)));
    assert_reported(fixture_move(stream, 0, field, sink), "from[801], which nothing has written");
}

static void a_copy_of_unwritten_bytes_is_unwritten(void **state)
{
    (void)state;
    tenon_stream *stream = fixture_stream();
    const tenon_buffer holed = fixture_fresh("holed"), copy = fixture_ramp("copy", 1);
    assert_ok(tenon_fill(stream, fixture_slice(holed, 0, 700), TENON_ARG(1.0)));
    assert_ok(tenon_fill(stream, fixture_slice(holed, 701, 299), TENON_ARG(1.0)));
    assert_ok(tenon_copy(stream, fixture_slice(copy, 0, 900), fixture_slice(holed, 100, 900)));
    assert_ok(fixture_move(stream, 601, copy, fixture_slice(holed, 0, 399)));
    assert_reported(fixture_move(stream, 0, copy, holed), "from[600], which nothing has written");
}

static void memory_that_the_pool_reuses_is_unwritten(void **state)
{
    (void)state;
    tenon_stream *stream = fixture_stream();
    const tenon_buffer sink = fixture_fresh("sink");
    tenon_buffer buffer;
    assert_ok(tenon_alloc_filled(stream, "old", TENON_F64, COUNT, TENON_ARG(1.0), &buffer));
    assert_ok(tenon_free(stream, buffer));
    assert_ok(tenon_alloc(stream, "new", TENON_F64, COUNT, &buffer));
    assert_reported(fixture_move(stream, 0, buffer, sink), "nothing has written", "\"new\"");
}

static void wrapped_memory_is_written_and_has_bounds(void **state)
{
    (void)state;
    tenon_stream *stream = fixture_stream();
    static double host[COUNT + 1];
    tenon_buffer wrapped;
    assert_ok(tenon_buffer_wrap_host(stream, "mine", TENON_F64, COUNT, host, &wrapped));
    assert_ok(fixture_move(stream, 0, wrapped, fixture_fresh("sink")));
    assert_reported(
        TENON_LAUNCH(stream, fixture_kernel("set_strided"), tenon_items(2), 0, COUNT, 2, wrapped),
        "to[1000], outside the buffer", "\"mine\"");
    assert_true(host[0] == 1 && host[COUNT] == 0);
}

static tenon_status move_samples(int32_t sets_flag)
{
    tenon_stream *stream = fixture_stream();
    tenon_buffer from, to;
    assert_ok(tenon_alloc(stream, "from", TENON_STRUCT(sample), COUNT, &from));
    assert_ok(tenon_alloc(stream, "to", TENON_STRUCT(sample), COUNT, &to));
    assert_ok(TENON_LAUNCH(stream, fixture_kernel("set_members"), tenon_items(COUNT), COUNT,
                           sets_flag, from));
    return TENON_LAUNCH(stream, fixture_kernel("move_samples"), tenon_items(COUNT), COUNT, from,
                        to);
}

static void padding_need_not_be_written_but_members_must(void **state)
{
    (void)state;
    assert_ok(move_samples(1));
    assert_reported(move_samples(0), "from[0], which nothing has written");
}

static void a_graph_is_checked_when_it_is_replayed(void **state)
{
    (void)state;
    tenon_stream *stream = fixture_stream();
    tenon_graph *graph = NULL;
    const tenon_buffer from = fixture_slice(fixture_ramp("ramp", 1), 0, 10);
    const tenon_buffer to = fixture_slice(fixture_fresh("sink"), 0, 10);
    assert_ok(tenon_graph_begin(stream));
    assert_ok(fixture_move(stream, 1, from, to));
    assert_ok(tenon_graph_end(stream, &graph));
    assert_reported(tenon_graph_replay(stream, graph), "from[10], outside the slice", "\"ramp\"");
}

static void auto_never_chooses_it(void **state)
{
    (void)state;
    tenon_device *chosen = NULL;
    assert_ok(tenon_device_open("auto", &chosen));
    assert_string_not_equal(tenon_device_describe(chosen)->backend, "sanitizer");
    assert_ok(tenon_device_close(chosen));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slice_ends_where_the_next_argument_begins),
        cmocka_unit_test(an_index_that_leads_into_another_buffer_is_outside),
        cmocka_unit_test(the_pool_hides_no_overrun),
        cmocka_unit_test(arguments_that_overlap_race_and_can_be_compared),
        cmocka_unit_test(a_result_may_lie_in_an_input),
        cmocka_unit_test(each_way_of_writing_counts_for_its_own_bytes),
        cmocka_unit_test(a_copy_of_unwritten_bytes_is_unwritten),
        cmocka_unit_test(memory_that_the_pool_reuses_is_unwritten),
        cmocka_unit_test(wrapped_memory_is_written_and_has_bounds),
        cmocka_unit_test(padding_need_not_be_written_but_members_must),
        cmocka_unit_test(a_graph_is_checked_when_it_is_replayed),
        cmocka_unit_test(auto_never_chooses_it),
    };
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}
