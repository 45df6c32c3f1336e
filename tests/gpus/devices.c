/* Devices, contexts and threads. */
#include "workout.h"

#include <pthread.h>

static void a_device_is_described_as_its_driver_reports_it(void **state)
{
    (void)state;
    fake_state()->gpus[1].memory_bytes = (uint64_t)5 << 32;
    tenon_device *device = open_gpu(1);
    const tenon_device_info *info = tenon_device_describe(device);
    const uint8_t uuid[16] = {2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2};
    assert_string_equal(info->name, "Fake GPU 1");
    assert_string_equal(info->arch, ARCH);
    assert_memory_equal(info->uuid, uuid, sizeof uuid);
    assert_int_equal(info->memory_bytes, (uint64_t)5 << 32);
    assert_int_equal(info->compute_units, FAKE_MULTIPROCESSORS);
    assert_int_equal(info->kind, TENON_DEVICE_GPU);
    assert_true(info->has_fp64);
    assert_ok(tenon_device_close(device));
}

/* The UUID of a GPU, in a process from which the machine's first `hidden` are hidden. */
static void read_uuid(int hidden, int index, uint8_t uuid[16])
{
    fake_state()->hidden_gpus = hidden;
    tenon_device *device = open_gpu(index);
    memcpy(uuid, tenon_device_describe(device)->uuid, 16);
    assert_ok(tenon_device_close(device));
}

static void gpus_with_no_id_of_their_own_are_told_apart_by_every_process(void **state)
{
    (void)state;
    if (IS_CUDA)
        skip();
    for (int partitions = 0; partitions < 2; ++partitions) {
        fake_state()->lack_unique_ids = !partitions;
        fake_state()->are_partitions = partitions;
        uint8_t first[16], second[16], second_seen_alone[16];
        read_uuid(0, 0, first);
        read_uuid(0, 1, second);
        read_uuid(1, 0, second_seen_alone);
        assert_memory_not_equal(first, second, sizeof first);
        assert_memory_equal(second, second_seen_alone, sizeof second);
        assert_string_equal((char *)second, partitions ? "0000:03:00.1" : "0000:04:00.0");
    }
}

static void a_gpu_outside_the_set_is_refused_untouched_and_the_next_is_used(void **state)
{
    (void)state;
    const char *old = IS_CUDA ? "sm_30" : "gfx600";
    fake_reset(IS_CUDA ? "sm_30," ARCH : "gfx600," ARCH);
    tenon_device *device = NULL;
    assert_fails(tenon_device_open(BACKEND ":0", &device), TENON_ERROR_ARCH_MISMATCH, old);
    assert_ok(workout(BACKEND));
    assert_int_equal(fake_state()->gpus[0].created, 0);
    assert_true(fake_state()->gpus[1].created > 0);
}

static void the_callers_context_is_left_as_found(void **state)
{
    (void)state;
    /* A HIP thread always has a current device. */
    for (int current = IS_CUDA ? FAKE_NO_GPU : 0; current < 2; ++current) {
        fake_set_current(current);
        assert_ok(workout(BACKEND ":1"));
        assert_int_equal(fake_current(), current);
    }
    assert_int_equal(fake_state()->gpus[0].created, 0);
}

static void a_driver_that_wants_the_context_for_a_launch_gets_it(void **state)
{
    fake_state()->launch_needs_context = true;
    the_callers_context_is_left_as_found(state);
    assert_int_equal(fake_state()->launch_count, IS_CUDA ? 6 : 4);
}

static void the_last_of_two_opens_releases_the_device(void **state)
{
    (void)state;
    tenon_device *first = open_gpu(0), *second = open_gpu(0);
    double host[4] = {0};
    assert_ok(tenon_device_close(first));
    assert_ok(work_on(second, host));
    assert_ok(tenon_device_close(second));
}

static void slices_move_the_bytes_at_their_offsets(void **state)
{
    (void)state;
    tenon_device *device = open_gpu(0);
    tenon_stream *stream = tenon_device_stream(device);
    int32_t host[] = {0, 1, 2, 3, 4, 5}, pair[] = {8, 9};
    tenon_buffer all = support_upload(stream, "all", TENON_I32, 6, host), early, late;
    assert_ok(tenon_buffer_slice(all, 1, 2, &early));
    assert_ok(tenon_buffer_slice(all, 4, 2, &late));
    assert_ok(tenon_copy(stream, early, late));
    assert_ok(tenon_upload(stream, late, pair, sizeof pair));
    assert_ok(tenon_download(stream, pair, early, sizeof pair));
    assert_ok(tenon_download(stream, host, all, sizeof host));
    assert_memory_equal(pair, ((int32_t[]){4, 5}), sizeof pair);
    assert_memory_equal(host, ((int32_t[]){0, 4, 5, 3, 8, 9}), sizeof host);
    assert_ok(tenon_device_close(device));
}

static void elapsed_time_is_in_seconds(void **state)
{
    (void)state;
    tenon_device *device = open_gpu(0);
    tenon_event *event = NULL;
    double seconds = 0;
    assert_ok(tenon_event_create(device, &event));
    assert_ok(tenon_event_record(tenon_device_stream(device), event));
    assert_ok(tenon_event_elapsed(event, event, &seconds));
    assert_float_equal(seconds, 0.25, 1e-9); /* the fake answers 250 ms */
    assert_ok(tenon_device_close(device));
}

typedef struct worker {
    pthread_t thread;
    tenon_device *device;
    int current, current_afterwards;
    tenon_status status;
} worker;

static void *work(void *argument)
{
    worker *self = argument;
    double host[4] = {0};
    fake_set_current(self->current);
    for (int round = 0; round < 10 && !self->status; ++round)
        self->status = work_on(self->device, host);
    self->current_afterwards = fake_current();
    return NULL;
}

static void threads_share_gpus_whatever_context_they_hold(void **state)
{
    (void)state;
    tenon_device *devices[] = {open_gpu(0), open_gpu(1)};
    worker workers[6];
    for (int i = 0; i < 6; ++i) {
        workers[i] = (worker){.device = devices[i % 2], .current = IS_CUDA ? i / 2 - 1 : i / 3};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < 6; ++i)
        assert_int_equal(pthread_join(workers[i].thread, NULL), 0);
    for (int i = 0; i < 6; ++i) {
        assert_int_equal(workers[i].status, TENON_OK);
        assert_int_equal(workers[i].current_afterwards, workers[i].current);
    }
    assert_int_equal(fake_state()->launch_count, 120);
    assert_ok(tenon_device_close(devices[0]));
    assert_ok(tenon_device_close(devices[1]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_FAKE_MACHINE(a_device_is_described_as_its_driver_reports_it),
        ON_FAKE_MACHINE(gpus_with_no_id_of_their_own_are_told_apart_by_every_process),
        ON_FAKE_MACHINE(a_gpu_outside_the_set_is_refused_untouched_and_the_next_is_used),
        ON_FAKE_MACHINE(the_callers_context_is_left_as_found),
        ON_FAKE_MACHINE(a_driver_that_wants_the_context_for_a_launch_gets_it),
        ON_FAKE_MACHINE(the_last_of_two_opens_releases_the_device),
        ON_FAKE_MACHINE(slices_move_the_bytes_at_their_offsets),
        ON_FAKE_MACHINE(elapsed_time_is_in_seconds),
        ON_FAKE_MACHINE(threads_share_gpus_whatever_context_they_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
