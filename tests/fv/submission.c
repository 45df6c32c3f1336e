/* How batches reach the device: threads, graphs and the pool. */
#include "suite.h"

#include <pthread.h>

static tenon_fv_method soa(uint32_t realisation)
{
    return (tenon_fv_method){.layout = TENON_FV_SOA, .realisation = realisation};
}

static trial euler_trial(tenon_fv fv, int64_t count, uint64_t seed)
{
    return trial_make(fv, &physics_euler, TENON_FV_SOA, count, seed);
}

typedef struct submitter {
    pthread_t thread;
    tenon_stream *stream;
    trial work;
    bool right;
} submitter;

static void *submit(void *argument)
{
    submitter *self = argument;
    self->right = true;
    for (size_t turn = 0; turn < 2 * COUNT_OF(realisations); ++turn) {
        const tenon_fv_method method = soa(realisations[turn / 2]);
        self->right &= turn % 2 ? trial_on_host(&self->work, method)
                                : trial_on_device(&self->work, self->stream, method);
    }
    return NULL;
}

/* Two threads share a stream, a third has its own, and the last uses another device. */
static void several_threads_submit_to_several_devices(void **state)
{
    (void)state;
    submitter threads[4] = {{.stream = stream}, {.stream = stream}};
    tenon_device *other;
    tenon_fv on_other;
    assert_ok(tenon_stream_create(device, &threads[2].stream));
    assert_ok(tenon_device_open("cpu?,auto", &other));
    assert_ok(tenon_fv_create(other, NULL, "euler_2d", &on_other));
    threads[3].stream = tenon_device_stream(other);
    for (int t = 0; t < 4; ++t)
        threads[t].work = euler_trial(t == 3 ? on_other : euler_2d,
                                      support_size(device, 110, 10) + t, (uint64_t)t);
    for (int t = 0; t < 4; ++t)
        assert_int_equal(pthread_create(&threads[t].thread, NULL, submit, &threads[t]), 0);
    for (int t = 0; t < 4; ++t)
        assert_int_equal(pthread_join(threads[t].thread, NULL), 0);
    for (int t = 0; t < 4; ++t) {
        assert_true(threads[t].right);
        trial_free(&threads[t].work);
    }
    assert_ok(tenon_stream_destroy(threads[2].stream));

    /* In this order, on purpose. */
    assert_ok(tenon_device_close(other));
    assert_ok(tenon_fv_destroy(on_other));
}

static void kept_task_graphs_read_the_present_contents_of_their_buffers(void **state)
{
    (void)state;
    enum {
        BATCHES = 10 /* more than are kept */
    };
    trial rounds[2] = {euler_trial(euler_2d, 2, 1), euler_trial(euler_2d, 2, 2)};
    placed buffers[BATCHES];
    for (int b = 0; b < BATCHES; ++b)
        buffers[b] = trial_place(&rounds[0], stream);
    for (int turn = 0; turn < 2 * BATCHES; ++turn) {
        const placed *used = &buffers[turn < BATCHES ? turn : 2 * BATCHES - 1 - turn];
        trial_upload(&rounds[turn / BATCHES], stream, used);
        assert_ok(tenon_fv_step(stream, euler_2d, soa(TENON_FV_TASK_GRAPH), &used->batch));
        assert_true(trial_is_met(&rounds[turn / BATCHES], stream, used));
    }
    for (int b = 0; b < BATCHES; ++b)
        trial_unplace(stream, &buffers[b]);
    assert_fails(tenon_fv_step(stream, euler_2d, soa(TENON_FV_TASK_GRAPH), &buffers[0].batch),
                 TENON_ERROR_SIGNATURE, "patches", "freed");
    trial_free(&rounds[0]);
    trial_free(&rounds[1]);
}

/* The first stream is still busy with its fills when the second is given its step. */
static void long_task_batches_on_two_streams_do_not_mix(void **state)
{
    (void)state;
    tenon_stream *streams[2] = {stream};
    trial work[2] = {euler_trial(euler_2d, 3 * 100 + 5, 5), euler_trial(euler_2d, 2 * 100, 6)};
    placed buffers[2];
    assert_ok(tenon_stream_create(device, &streams[1]));
    for (int s = 0; s < 2; ++s)
        buffers[s] = trial_place(&work[s], streams[s]);
    assert_true(trial_on_device(&work[0], stream, soa(TENON_FV_TASK_GRAPH)));
    tenon_buffer ballast;
    assert_ok(
        tenon_alloc(stream, "ballast", TENON_F64, support_size(device, 1 << 23, 1), &ballast));
    for (int fill = 0; fill < 64; ++fill)
        assert_ok(tenon_fill(stream, ballast, TENON_ARG(fill)));
    assert_ok(tenon_free(stream, ballast));
    for (int s = 0; s < 2; ++s)
        assert_ok(tenon_fv_step(streams[s], euler_2d, soa(TENON_FV_TASK_GRAPH), &buffers[s].batch));
    for (int s = 0; s < 2; ++s) {
        assert_true(trial_is_met(&work[s], streams[s], &buffers[s]));
        trial_unplace(streams[s], &buffers[s]);
        trial_free(&work[s]);
    }
    assert_ok(tenon_stream_destroy(streams[1]));
}

/* For Euler, the eigenvalues and fluxes lead to the update, and that to the reduction. */
static void a_recorded_step_replays_and_its_patches_are_independent(void **state)
{
    (void)state;
    enum {
        COUNT = 5
    };
    static const uint64_t steps[] = {1, 4, 4 * COUNT}, edges[] = {0, 3, 3 * COUNT};
    trial it = euler_trial(euler_2d, COUNT, 3);
    for (size_t r = 0; r < COUNT_OF(realisations); ++r) {
        const placed buffers = trial_place(&it, stream);
        tenon_graph *graph;
        assert_ok(tenon_graph_begin(stream));
        assert_ok(tenon_fv_step(stream, euler_2d, soa(realisations[r]), &buffers.batch));
        assert_ok(tenon_graph_end(stream, &graph));
        assert_int_equal(tenon_graph_describe(graph)->steps, steps[r]);
        assert_int_equal(tenon_graph_describe(graph)->edges, edges[r]);
        assert_fails(tenon_graph_set(graph, NULL, "count", TENON_ARG(COUNT + 1)),
                     TENON_ERROR_SIGNATURE, "count = 6");
        assert_fails(tenon_graph_set(graph, NULL, "layout", TENON_ARG((int32_t)TENON_FV_AOS)),
                     TENON_ERROR_NOT_FOUND, "layout");
        assert_ok(tenon_graph_replay(stream, graph));
        assert_true(trial_is_met(&it, stream, &buffers));
        assert_ok(tenon_graph_destroy(graph));
        trial_unplace(stream, &buffers);
    }
    trial_free(&it);
}

static tenon_pool_totals pool_now(void)
{
    tenon_pool_totals totals;
    assert_ok(tenon_pool_describe(device, &totals));
    return totals;
}

static void only_the_unfused_realisations_take_memory_and_all_goes_back(void **state)
{
    (void)state;
    tenon_fv fv;
    assert_ok(tenon_fv_create(device, NULL, "euler_2d", &fv));
    assert_int_equal(tenon_fv_describe(fv)->default_realisation, TENON_FV_PATCHWISE);
    trial it = euler_trial(fv, 50, 4);
    const placed buffers = trial_place(&it, stream);
    assert_ok(tenon_pool_trim(device));
    const tenon_pool_totals before = pool_now();

    assert_ok(tenon_fv_step(stream, fv, soa(TENON_FV_DEFAULT), &buffers.batch));
    assert_int_equal(pool_now().cached_bytes, before.cached_bytes);
    assert_int_equal(pool_now().live_bytes, before.live_bytes);

    assert_ok(tenon_fv_step(stream, fv, soa(TENON_FV_BATCHED), &buffers.batch));
    assert_true(pool_now().cached_bytes > before.cached_bytes);
    assert_int_equal(pool_now().live_bytes, before.live_bytes);

    assert_true(trial_on_host(&it, soa(TENON_FV_TASK_GRAPH)));
    assert_ok(tenon_fv_destroy(fv));
    assert_int_equal(pool_now().live_bytes, before.live_bytes);
    trial_unplace(stream, &buffers);
    trial_free(&it);
}

static void long_task_batches_share_one_recording(void **state)
{
    (void)state;
    tenon_fv fv;
    uint64_t held[3] = {pool_now().live_bytes};
    assert_ok(tenon_fv_create(device, NULL, "euler_2d", &fv));
    for (int turn = 1; turn <= 2; ++turn) {
        trial it = euler_trial(fv, 100 * (int64_t)(turn + 1), (uint64_t)turn);
        assert_true(trial_on_device(&it, stream, soa(TENON_FV_TASK_GRAPH)));
        held[turn] = pool_now().live_bytes;
        trial_free(&it);
    }
    assert_true(held[1] > held[0]);
    assert_int_equal(held[2], held[1]);
    assert_ok(tenon_fv_destroy(fv));
    assert_int_equal(pool_now().live_bytes, held[0]);
}

int test_submission(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_threads_submit_to_several_devices),
        cmocka_unit_test(kept_task_graphs_read_the_present_contents_of_their_buffers),
        cmocka_unit_test(long_task_batches_on_two_streams_do_not_mix),
        cmocka_unit_test(a_recorded_step_replays_and_its_patches_are_independent),
        cmocka_unit_test(only_the_unfused_realisations_take_memory_and_all_goes_back),
        cmocka_unit_test(long_task_batches_share_one_recording),
    };
    return cmocka_run_group_tests_name("submission", tests, NULL, NULL);
}
