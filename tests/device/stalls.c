/* What other threads can do while one is in a slow call of the driver. */
#include "toy.h"

#include "stream/device.h"

#include <pthread.h>
#include <sched.h>

enum {
    SMALL_BYTES = 100,
    BLOCK_BYTES = 8 << 20
};

static struct physical *physical(void)
{
    return ((struct device *)handle_find((uintptr_t)device, HANDLE_DEVICE))->physical;
}

static uint64_t cached_bytes(void)
{
    tenon_pool_totals totals;
    assert_ok(tenon_pool_describe(device, &totals));
    return totals.cached_bytes;
}

static struct bystander {
    pthread_t thread;
    int64_t bytes;
    tenon_status status;
} bystander;

static void *allocate_and_free(void *unused)
{
    tenon_buffer buffer;
    bystander.status = tenon_alloc(stream, "bystander", TENON_U8, bystander.bytes, &buffer);
    if (bystander.status == TENON_OK)
        bystander.status = tenon_free(stream, buffer);
    return unused;
}

static void start_bystander(int64_t bytes)
{
    bystander.bytes = bytes;
    assert_int_equal(pthread_create(&bystander.thread, NULL, allocate_and_free, NULL), 0);
}

static void finish_bystander(void)
{
    assert_int_equal(pthread_join(bystander.thread, NULL), 0);
    assert_ok(bystander.status);
}

static void leave_in_cache(int64_t bytes)
{
    start_bystander(bytes);
    finish_bystander();
}

static int served, stalled;

/* A thread that would wait for the pool's lock is only counted, since it would wait for ever. */
static tenon_status serve_a_bystander(void)
{
    if (physical()->pool.lock.held) {
        ++stalled;
        return TENON_OK;
    }
    toy.on_slow_call = NULL;
    leave_in_cache(SMALL_BYTES);
    toy.on_slow_call = serve_a_bystander;
    ++served;
    return TENON_OK;
}

static void watch_slow_calls(void)
{
    served = stalled = 0;
    toy.on_slow_call = serve_a_bystander;
}

static void assert_served_during(int slow_calls)
{
    toy.on_slow_call = NULL;
    assert_int_equal(stalled, 0);
    assert_int_equal(served, slow_calls);
}

static void others_allocate_while_a_trim_waits_and_releases(void **state)
{
    (void)state;
    leave_in_cache(BLOCK_BYTES);
    watch_slow_calls();
    assert_ok(tenon_pool_trim(device));
    assert_served_during(2);
    /* What was freed after the wait began may still be in use, so it stays. */
    assert_in_range(cached_bytes(), SMALL_BYTES, BLOCK_BYTES - 1);
}

static void others_reuse_memory_while_the_driver_allocates(void **state)
{
    (void)state;
    tenon_buffer mesh;
    leave_in_cache(SMALL_BYTES);
    watch_slow_calls();
    assert_ok(tenon_alloc(stream, "mesh", TENON_U8, BLOCK_BYTES, &mesh));
    assert_served_during(1);
}

static void others_allocate_while_host_memory_is_wrapped_and_unwrapped(void **state)
{
    (void)state;
    double host[4];
    tenon_buffer wrapped;
    toy.wraps = true;
    physical()->extension = &toy_native;
    watch_slow_calls();
    assert_ok(tenon_buffer_wrap_host(stream, "host", TENON_F64, 4, host, &wrapped));
    assert_ok(tenon_free(stream, wrapped));
    assert_served_during(3);
}

static tenon_status run_out_meanwhile(void)
{
    toy.on_slow_call = NULL;
    assert_false(physical()->pool.lock.held);
    start_bystander(BLOCK_BYTES / 2);
    while (toy.refusals == 0)
        sched_yield();
    return TENON_OK;
}

static void one_that_runs_out_gets_the_room_that_a_trim_is_making(void **state)
{
    (void)state;
    leave_in_cache(BLOCK_BYTES);
    toy.capacity_bytes = toy.used_bytes;
    toy.on_slow_call = run_out_meanwhile;
    assert_ok(tenon_pool_trim(device));
    finish_bystander();
}

static tenon_status fail_once(void)
{
    toy.on_slow_call = NULL;
    return TENON_FAIL(TENON_ERROR_DRIVER, "the toy cannot wait");
}

static void a_trim_that_cannot_wait_keeps_the_memory_for_reuse(void **state)
{
    (void)state;
    leave_in_cache(BLOCK_BYTES);
    const uint64_t used_bytes = toy.used_bytes;
    toy.on_slow_call = fail_once;
    assert_fails(tenon_pool_trim(device), TENON_ERROR_DRIVER, "the toy cannot wait");
    leave_in_cache(BLOCK_BYTES);
    assert_int_equal(toy.used_bytes, used_bytes);
    assert_int_equal(cached_bytes(), BLOCK_BYTES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(others_allocate_while_a_trim_waits_and_releases),
        TOY_TEST(others_reuse_memory_while_the_driver_allocates),
        TOY_TEST(others_allocate_while_host_memory_is_wrapped_and_unwrapped),
        TOY_TEST(one_that_runs_out_gets_the_room_that_a_trim_is_making),
        TOY_TEST(a_trim_that_cannot_wait_keeps_the_memory_for_reuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
