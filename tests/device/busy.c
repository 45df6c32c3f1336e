/* Reusing blocks that a busy stream has freed: neither allocating nor freeing waits for its work.
 */
#include "toy.h"

#include "stream/device.h"

#include <pthread.h>
#include <semaphore.h>
#include <time.h>

enum {
    BLOCKS = 8,
    /* Only a call that waits for the closed gate takes this long, and it would wait for ever. */
    HUNG_SECONDS = 20
};

static struct physical *physical(void)
{
    return ((struct device *)handle_find((uintptr_t)device, HANDLE_DEVICE))->physical;
}

/* ---- A backend like cpu: it has events, and a launch returns only when its kernel has run ---- */

static sem_t entered, gate;
static _Atomic int event_waits;

static tenon_status gated_launch(tenon_backend_stream *on, tenon_backend_kernel *kernel,
                                 const tenon_launch_info *info)
{
    (void)on, (void)info;
    if (((const tenon_kernel_signature *)kernel)->parameter_count == 1) {
        sem_post(&entered);
        sem_wait(&gate);
    }
    return TENON_OK;
}

static tenon_status event_create(tenon_backend_device *on, tenon_backend_event **event)
{
    (void)on;
    *event = NULL;
    return TENON_OK;
}

static tenon_status event_record(tenon_backend_stream *on, tenon_backend_event *event)
{
    (void)on, (void)event;
    return TENON_OK;
}

static tenon_status event_wait(tenon_backend_stream *on, tenon_backend_event *event)
{
    (void)on, (void)event;
    ++event_waits;
    return TENON_OK;
}

/* For the streams that are created from here on. */
static void use_gated_backend(void)
{
    static tenon_backend gated;
    gated = *physical()->backend;
    gated.launch = gated_launch;
    gated.event_create = event_create;
    gated.event_record = event_record;
    gated.event_wait = event_wait;
    physical()->backend = &gated;
    sem_init(&entered, 0, 0);
    sem_init(&gate, 0, 0);
}

/* ---- The tests ---- */

static tenon_stream *busy, *second, *third;
static tenon_buffer reused, unrelated;

/* Leaves blocks in the pool whose last writes are still queued on `busy`. */
static void free_busy_blocks(void)
{
    tenon_buffer blocks[BLOCKS];
    assert_ok(tenon_stream_create(device, &busy));
    assert_ok(tenon_stream_create(device, &second));
    assert_ok(tenon_stream_create(device, &third));
    assert_ok(tenon_alloc(third, "unrelated", TENON_I32, 1000, &unrelated));
    for (int i = 0; i < BLOCKS; ++i) {
        assert_ok(tenon_alloc(busy, "old", TENON_I32, 1, &blocks[i]));
        assert_ok(TOY_LAUNCH(busy, "store", -1, blocks[i]));
    }
    for (int i = 0; i < BLOCKS; ++i)
        assert_ok(tenon_free(busy, blocks[i]));
}

static void *run_long_kernel(void *status)
{
    *(tenon_status *)status = TOY_LAUNCH(busy, "rest", 0);
    return NULL;
}

static void *allocate_and_free(void *status)
{
    tenon_status *outcome = status;
    *outcome = tenon_alloc(second, "new", TENON_I32, 1, &reused);
    if (*outcome == TENON_OK)
        *outcome = tenon_free(third, unrelated);
    return NULL;
}

static void allocating_and_freeing_do_not_wait_for_a_running_kernel(void **state)
{
    (void)state;
    pthread_t launcher, allocator;
    tenon_status launched = TENON_OK, allocated = TENON_OK;
    use_gated_backend();
    free_busy_blocks();
    const uint64_t used_bytes = toy.used_bytes;

    assert_int_equal(pthread_create(&launcher, NULL, run_long_kernel, &launched), 0);
    sem_wait(&entered);
    assert_int_equal(pthread_create(&allocator, NULL, allocate_and_free, &allocated), 0);
    const struct timespec deadline = {.tv_sec = time(NULL) + HUNG_SECONDS};
    const bool waited = pthread_timedjoin_np(allocator, NULL, &deadline) != 0;
    sem_post(&gate);
    pthread_join(launcher, NULL);
    if (waited)
        pthread_join(allocator, NULL);
    assert_false(waited);
    assert_ok(launched);
    assert_ok(allocated);
    assert_int_equal(toy.used_bytes, used_bytes);

    /* Work on the block is still ordered after its previous user's, and only once. */
    assert_ok(TOY_LAUNCH(second, "store", 1, reused));
    assert_ok(TOY_LAUNCH(second, "store", 2, reused));
    assert_int_equal(event_waits, 1);
}

static int host_waits;

static tenon_status count_wait(void)
{
    ++host_waits;
    assert_false(physical()->pool.lock.held);
    return TENON_OK;
}

static void assert_write_survives(tenon_stream *on, tenon_buffer buffer)
{
    int32_t value = 0;
    assert_ok(TOY_LAUNCH(on, "store", 7, buffer));
    assert_ok(tenon_sync(on));
    assert_ok(tenon_sync(busy));
    assert_ok(tenon_download(on, &value, buffer, sizeof value));
    assert_int_equal(value, 7);
}

static void without_events_the_first_use_waits_and_the_allocation_does_not(void **state)
{
    (void)state;
    free_busy_blocks();
    toy.on_slow_call = count_wait;
    assert_ok(tenon_alloc(second, "new", TENON_I32, 1, &reused));
    assert_int_equal(host_waits, 0);
    assert_write_survives(second, reused);
    toy.on_slow_call = NULL;
}

static void a_block_that_is_freed_unused_keeps_its_previous_users(void **state)
{
    (void)state;
    free_busy_blocks();
    assert_ok(tenon_alloc(second, "unused", TENON_I32, 1, &reused));
    assert_ok(tenon_free(second, reused));
    assert_ok(tenon_alloc(second, "new", TENON_I32, 1, &reused));
    assert_write_survives(second, reused);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(allocating_and_freeing_do_not_wait_for_a_running_kernel),
        TOY_TEST(without_events_the_first_use_waits_and_the_allocation_does_not),
        TOY_TEST(a_block_that_is_freed_unused_keeps_its_previous_users),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
