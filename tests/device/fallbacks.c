/* What the core does in place of the slots that a backend lacks. */
#include "toy.h"

static int32_t read_back(tenon_stream *on, tenon_buffer buffer)
{
    int32_t value = 0;
    assert_ok(tenon_download(on, &value, buffer, sizeof value));
    return value;
}

static void events_order_streams_and_give_times(void **state)
{
    (void)state;
    tenon_stream *other = NULL;
    tenon_event *start = NULL, *end = NULL;
    double seconds = 0;
    const tenon_buffer x = support_upload(stream, "x", TENON_I32, 1, &(int32_t){1});
    assert_ok(tenon_stream_create(device, &other));
    assert_ok(tenon_event_create(device, &start));
    assert_ok(tenon_event_create(device, &end));
    assert_fails(tenon_stream_wait(other, end), TENON_ERROR_INVALID_ARGUMENT, "never recorded");

    assert_ok(tenon_event_record(stream, start));
    assert_ok(TOY_LAUNCH(stream, "store", 2, x));
    assert_int_equal(read_back(other, x), 1);
    assert_ok(tenon_event_record(stream, end));
    assert_ok(tenon_stream_wait(other, end));
    assert_int_equal(read_back(other, x), 2);
    assert_ok(tenon_event_elapsed(start, end, &seconds));
    assert_true(seconds > 0 && seconds < 60);
}

static void results_and_transfers_need_no_pinned_memory(void **state)
{
    (void)state;
    int32_t answer = 0;
    void *pinned = NULL;
    assert_ok(TOY_LAUNCH(stream, "answer", 42, &answer));
    assert_int_equal(answer, 42);

    const tenon_buffer x = support_upload(stream, "x", TENON_I32, 1, &(int32_t){7});
    assert_ok(tenon_pinned_alloc(device, sizeof answer, &pinned));
    assert_ok(tenon_download_async(stream, pinned, x, sizeof answer));
    assert_ok(tenon_sync(stream));
    assert_int_equal(*(int32_t *)pinned, 7);
}

static void graphs_are_replayed_step_by_step(void **state)
{
    (void)state;
    tenon_graph *graph = NULL;
    const tenon_buffer x = support_upload(stream, "x", TENON_I32, 1, &(int32_t){0});
    assert_ok(tenon_graph_begin(stream));
    assert_ok(TOY_LAUNCH(stream, "store", 1, x));
    assert_ok(tenon_graph_end(stream, &graph));
    assert_false(tenon_graph_describe(graph)->is_native);
    assert_ok(tenon_graph_set(graph, NULL, "value", TENON_ARG(5)));
    assert_ok(tenon_graph_replay(stream, graph));
    assert_int_equal(read_back(stream, x), 5);
}

static void native_handles_and_double_kernels_are_refused_by_name(void **state)
{
    (void)state;
    tenon_native native;
    tenon_kernel *kernel = NULL;
    assert_fails(tenon_stream_native(stream, &native), TENON_ERROR_UNSUPPORTED, "\"toy\"");
    assert_fails(tenon_kernel_get(module, "scale", &kernel), TENON_ERROR_UNSUPPORTED, "\"scale\"",
                 "double factor", "no fp64");
}

enum {
    STREAMS = 3,
    BUFFERS = 12
};

/* Each buffer is written once, so any other value in it came from an earlier life of its memory. */
static void random_reuse_across_streams_loses_no_write(void **state)
{
    (void)state;
    tenon_stream *streams[STREAMS] = {stream}, *writers[BUFFERS] = {0};
    tenon_buffer buffers[BUFFERS] = {0};
    int32_t values[BUFFERS] = {0};
    uint64_t seed = 1;
    for (int i = 1; i < STREAMS; ++i)
        assert_ok(tenon_stream_create(device, &streams[i]));
    for (int32_t round = 1; round <= 20000; ++round) {
        const size_t i = support_random(&seed) % BUFFERS;
        tenon_stream *any = streams[support_random(&seed) % STREAMS];
        if (!writers[i]) {
            writers[i] = streams[support_random(&seed) % STREAMS];
            assert_ok(tenon_alloc(any, "x", TENON_I32, 1, &buffers[i]));
            assert_ok(TOY_LAUNCH(writers[i], "store", values[i] = round, buffers[i]));
        } else if (support_random(&seed) % 16 == 0) {
            assert_ok(tenon_sync(writers[i]));
            assert_ok(tenon_sync(any));
            assert_int_equal(read_back(writers[i], buffers[i]), values[i]);
        } else {
            assert_ok(tenon_free(any, buffers[i]));
            writers[i] = NULL;
        }
    }
}

static void a_second_open_outlives_the_one_whose_buffers_it_used(void **state)
{
    (void)state;
    tenon_device *first = toy_open();
    tenon_stream *later = NULL;
    const tenon_buffer lent =
        support_upload(tenon_device_stream(first), "lent", TENON_I32, 1, &(int32_t){0});
    assert_ok(TOY_LAUNCH(stream, "store", 1, lent));
    assert_ok(tenon_device_close(first));
    assert_fails(TOY_LAUNCH(stream, "store", 1, lent), TENON_ERROR_SIGNATURE, "device closed");

    assert_ok(tenon_stream_create(device, &later));
    const tenon_buffer fresh = support_upload(later, "fresh", TENON_I32, 1, &(int32_t){2});
    assert_ok(tenon_sync(stream));
    assert_int_equal(read_back(later, fresh), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(events_order_streams_and_give_times),
        TOY_TEST(results_and_transfers_need_no_pinned_memory),
        TOY_TEST(graphs_are_replayed_step_by_step),
        TOY_TEST(native_handles_and_double_kernels_are_refused_by_name),
        TOY_TEST(random_reuse_across_streams_loses_no_write),
        TOY_TEST(a_second_open_outlives_the_one_whose_buffers_it_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
