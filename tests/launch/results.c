/* A result that goes to a buffer, and that the kernel leaves unset. Each test has a stream of its
 * own, since the fault sticks. */
#include "fixture.h"

enum {
    MANY = 9000 /* launches: their results go round a stream's ring of receipts several times */
};

#define assert_unset(call) \
    assert_fails(call, TENON_ERROR_DEVICE_FAULT, "without setting \"moody\" of kernel \"fickle\"")

static tenon_stream *own;
static tenon_kernel *fickle;
static tenon_buffer sure, moody;

static int set_up(void **state)
{
    (void)state;
    fickle = probe("fickle");
    sure = zeros("sure", TENON_I64, 1);
    moody = zeros("moody", TENON_I64, 1);
    assert_ok(tenon_sync(stream));
    assert_ok(tenon_stream_create(device, &own));
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    (void)tenon_stream_destroy(own);
    return 0;
}

static tenon_status launch(int is_willing)
{
    return TENON_LAUNCH(own, fickle, tenon_items(100), is_willing, sure, moody);
}

static tenon_graph *record(int is_willing)
{
    tenon_graph *graph = NULL;
    assert_ok(tenon_graph_begin(own));
    assert_ok(launch(is_willing));
    assert_ok(launch(is_willing));
    assert_ok(tenon_graph_end(own, &graph));
    return graph;
}

static void a_download_reports_it(void **state)
{
    (void)state;
    int64_t value = 0;
    assert_ok(launch(0));
    assert_unset(tenon_download(own, &value, moody, sizeof value));
    assert_unset(tenon_sync(own));
}

static void an_event_reports_it_only_if_it_came_before(void **state)
{
    (void)state;
    tenon_event *event = NULL;
    assert_ok(tenon_event_create(device, &event));
    assert_ok(launch(1));
    assert_ok(tenon_event_record(own, event));
    assert_ok(launch(0));
    assert_ok(tenon_event_sync(event));
    assert_ok(tenon_event_record(own, event));
    assert_unset(tenon_event_sync(event));
}

static void a_later_result_on_the_host_reports_it(void **state)
{
    (void)state;
    int64_t first = 0, second = 0;
    assert_ok(launch(0));
    assert_unset(TENON_LAUNCH(own, fickle, tenon_items(100), 1, &first, &second));
}

static void it_is_found_beside_a_result_on_the_host(void **state)
{
    (void)state;
    int64_t first = 0;
    assert_ok(TENON_LAUNCH(own, fickle, tenon_items(100), 1, &first, moody));
    assert_int_equal(first, 100);
    const tenon_status status = TENON_LAUNCH(own, fickle, tenon_items(100), 0, &first, moody);
    assert_unset(status == TENON_OK ? tenon_sync(own) : status);
}

static void results_that_are_set_pass_however_many(void **state)
{
    (void)state;
    int64_t value = 0;
    for (int i = 0; i < MANY; ++i)
        assert_ok(launch(1));
    assert_ok(tenon_download(own, &value, moody, sizeof value));
    assert_int_equal(value, 101);
    assert_ok(launch(0));
    assert_unset(tenon_sync(own));
}

static void later_launches_do_not_hide_it(void **state)
{
    (void)state;
    assert_ok(launch(1));
    tenon_status status = launch(0);
    for (int i = 0; i < MANY && status == TENON_OK; ++i)
        status = launch(1);
    assert_unset(status == TENON_OK ? tenon_sync(own) : status);
}

static void a_graph_reports_it_on_the_stream_that_replays(void **state)
{
    (void)state;
    tenon_graph *graph = record(0);
    tenon_stream *other = NULL;
    assert_ok(tenon_stream_create(device, &other));
    assert_ok(tenon_graph_replay(other, graph));
    assert_ok(tenon_sync(own));
    assert_unset(tenon_stream_destroy(other));
}

static void one_replay_among_many_is_found(void **state)
{
    (void)state;
    tenon_graph *graph = record(1);
    for (int i = 0; i < 10; ++i) {
        assert_ok(tenon_graph_replay(i < 6 ? stream : own, graph));
        if (i % 4 == 0)
            assert_ok(tenon_sync(i < 6 ? stream : own));
    }
    assert_ok(tenon_sync(stream));
    assert_ok(tenon_sync(own));
    for (int i = 0; i < 10; ++i) {
        assert_ok(tenon_graph_set(graph, NULL, "is_willing", TENON_ARG(i != 5)));
        assert_ok(tenon_graph_replay(own, graph));
    }
    assert_unset(tenon_graph_destroy(graph));
}

#define ON_OWN_STREAM(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_OWN_STREAM(a_download_reports_it),
        ON_OWN_STREAM(an_event_reports_it_only_if_it_came_before),
        ON_OWN_STREAM(a_later_result_on_the_host_reports_it),
        ON_OWN_STREAM(it_is_found_beside_a_result_on_the_host),
        ON_OWN_STREAM(results_that_are_set_pass_however_many),
        ON_OWN_STREAM(later_launches_do_not_hide_it),
        ON_OWN_STREAM(a_graph_reports_it_on_the_stream_that_replays),
        ON_OWN_STREAM(one_replay_among_many_is_found),
    };
    return RUN_ON_DEVICE(tests);
}
