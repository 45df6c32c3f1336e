/* Which call reports a fault, on which stream, and naming which kernels. */
#include "toy.h"

#include <stdlib.h>
#include <string.h>

#define COMPLAINT tenon_arg_fault("index {} is bad")

static tenon_stream *another_stream(void)
{
    tenon_stream *made = NULL;
    assert_ok(tenon_stream_create(device, &made));
    return made;
}

static void a_fault_names_the_kernels_in_flight_and_no_finished_one(void **state)
{
    (void)state;
    int32_t answer = 0;
    tenon_stream *other = another_stream();
    const tenon_buffer x = support_upload(stream, "x", TENON_I32, 1, &answer);
    assert_ok(TOY_LAUNCH(stream, "answer", 1, &answer));
    assert_ok(TOY_LAUNCH(other, "store", 1, x));
    assert_ok(TOY_LAUNCH(stream, "rest", 0));
    assert_ok(TOY_LAUNCH(stream, "crash", 0));
    assert_fails(tenon_sync(stream), TENON_ERROR_DEVICE_FAULT, "toy:0: the toy broke",
                 "this stream, oldest first:\n  kernel \"rest\" of \"toys\"\n  kernel \"crash\"",
                 "another stream, oldest first:\n  kernel \"store\"", "TENON_SYNC=1");
    assert_null(strstr(tenon_last_error(), "answer"));
    assert_fails(TOY_LAUNCH(stream, "rest", 0), TENON_ERROR_DEVICE_FAULT, "\"crash\"");
    assert_ok(tenon_sync(other));
}

static void waiting_after_each_launch_names_the_one(void **state)
{
    (void)state;
    setenv("TENON_SYNC", "1", 1);
    tenon_stream *careful = another_stream();
    assert_ok(TOY_LAUNCH(careful, "rest", 0));
    assert_fails(TOY_LAUNCH(careful, "crash", 0), TENON_ERROR_DEVICE_FAULT, "kernel \"crash\"");
    assert_null(strstr(tenon_last_error(), "\"rest\""));
    assert_null(strstr(tenon_last_error(), "TENON_SYNC"));
}

static void a_raised_fault_is_reported_by_the_next_wait(void **state)
{
    (void)state;
    int32_t answer = -1;
    assert_ok(TOY_LAUNCH(stream, "complain", 17, COMPLAINT));
    assert_fails(TOY_LAUNCH(stream, "answer", 1, &answer), TENON_ERROR_DEVICE_FAULT,
                 "index 17 is bad");
    assert_int_equal(answer, -1);
}

/* A trim waits for the stream, but leaves the download of its fault to the stream's owner. */
static void a_raised_fault_still_names_its_kernel_after_a_trim(void **state)
{
    (void)state;
    assert_ok(TOY_LAUNCH(stream, "complain", 17, COMPLAINT));
    assert_ok(tenon_pool_trim(device));
    assert_fails(tenon_sync(stream), TENON_ERROR_DEVICE_FAULT, "index 17 is bad", "\"complain\"");
}

static void the_memory_of_a_faulted_stream_serves_a_sound_one(void **state)
{
    (void)state;
    tenon_stream *broken = another_stream();
    tenon_buffer buffers[8];
    for (size_t i = 0; i < COUNT_OF(buffers); ++i)
        assert_ok(tenon_alloc(broken, "old", TENON_I32, 1, &buffers[i]));
    assert_ok(TOY_LAUNCH(broken, "complain", 17, COMPLAINT));
    for (size_t i = 0; i < COUNT_OF(buffers); ++i)
        assert_ok(tenon_free(broken, buffers[i]));

    for (size_t i = 0; i < COUNT_OF(buffers); ++i)
        buffers[i] = support_upload(stream, "new", TENON_I32, 1, &(int32_t){0});
    assert_fails(tenon_sync(broken), TENON_ERROR_DEVICE_FAULT, "index 17 is bad");
}

static void a_fault_is_reported_only_to_the_open_that_owns_the_stream(void **state)
{
    (void)state;
    tenon_device *bystander = toy_open();
    assert_ok(TOY_LAUNCH(stream, "crash", 0));
    assert_ok(tenon_pool_trim(bystander));
    assert_ok(tenon_module_unload(toy_load(bystander, NULL)));
    (void)toy_load(bystander, NULL);
    assert_ok(tenon_device_close(bystander));
    assert_fails(tenon_module_unload(module), TENON_ERROR_DEVICE_FAULT, "\"crash\"");
}

/* The second download fetches the stream's mailbox for faults. */
static void a_wait_that_fails_still_leaves_host_memory_alone_afterwards(void **state)
{
    (void)state;
    static int32_t host;
    const tenon_buffer x = support_upload(stream, "x", TENON_I32, 1, &(int32_t){7});
    assert_ok(TOY_LAUNCH(stream, "complain", 17, COMPLAINT));
    toy.download_in = 2;
    assert_fails(tenon_download(stream, &host, x, sizeof host), TENON_ERROR_DRIVER, "dropped");
    host = -1;
    assert_fails(tenon_sync(stream), TENON_ERROR_DEVICE_FAULT, "index 17 is bad");
    assert_int_equal(host, -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(a_fault_names_the_kernels_in_flight_and_no_finished_one),
        TOY_TEST(waiting_after_each_launch_names_the_one),
        TOY_TEST(a_raised_fault_is_reported_by_the_next_wait),
        TOY_TEST(a_raised_fault_still_names_its_kernel_after_a_trim),
        TOY_TEST(the_memory_of_a_faulted_stream_serves_a_sound_one),
        TOY_TEST(a_fault_is_reported_only_to_the_open_that_owns_the_stream),
        TOY_TEST(a_wait_that_fails_still_leaves_host_memory_alone_afterwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
