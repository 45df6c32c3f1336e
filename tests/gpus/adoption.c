/* An application that has chosen its GPU and stream. A first open of the device plays its part. */
#include "fixture.h"

static void *native_stream(tenon_device *device)
{
    tenon_native native;
    assert_ok(tenon_stream_native(tenon_device_stream(device), &native));
    return native.stream;
}

static void adopting_creates_nothing_on_device_0_and_leaves_the_stream(void **state)
{
    (void)state;
    tenon_device *application = open_gpu(1);
    tenon_device *adopted = NULL;
    tenon_buffer buffer;
    assert_ok(tenon_device_adopt(BACKEND, native_stream(application), &adopted));
    assert_string_equal(tenon_device_describe(adopted)->id, BACKEND ":1");
    assert_ok(
        tenon_alloc_filled(tenon_device_stream(adopted), "x", TENON_U8, 9, TENON_ARG(1), &buffer));
    assert_ptr_equal(fake_last_launch()->stream, native_stream(application));
    assert_ok(tenon_device_close(adopted));

    assert_int_equal(fake_state()->gpus[0].created, 0);
    assert_int_equal(fake_state()->gpus[1].live[FAKE_STREAM], 1);
    assert_ok(tenon_device_close(application));
}

static void a_stream_or_memory_of_another_gpu_is_refused(void **state)
{
    (void)state;
    tenon_device *gpus[] = {open_gpu(0), open_gpu(1)};
    tenon_stream *first = tenon_device_stream(gpus[0]), *second = tenon_device_stream(gpus[1]);
    tenon_device *device = NULL;
    tenon_stream *stream = NULL;
    tenon_buffer buffer;
    void *address = NULL;
    assert_fails(tenon_device_adopt(BACKEND ":0", native_stream(gpus[1]), &device),
                 TENON_ERROR_INVALID_ARGUMENT, "is on " BACKEND ":1");
    assert_fails(tenon_device_adopt("gpu", native_stream(gpus[1]), &device),
                 TENON_ERROR_INVALID_ARGUMENT, "must name the stream's backend");
    assert_fails(tenon_stream_adopt(gpus[0], native_stream(gpus[1]), &stream),
                 TENON_ERROR_INVALID_ARGUMENT, "GPU 0");
    assert_fails(tenon_stream_adopt(gpus[0], (void *)2, &stream), TENON_ERROR_INVALID_ARGUMENT,
                 "per-thread");

    assert_ok(tenon_alloc(second, "theirs", TENON_F32, 64, &buffer));
    assert_ok(tenon_buffer_native(second, buffer, &address, NULL));
    assert_fails(tenon_buffer_wrap(first, "x", TENON_F32, 64, address, &buffer),
                 TENON_ERROR_INVALID_ARGUMENT, "\"x\"", "is on GPU 1");
    assert_fails(tenon_buffer_wrap(second, "x", TENON_F32, 64, (float *)address + 1, &buffer),
                 TENON_ERROR_INVALID_ARGUMENT, "256 bytes", "ends after 252");
    assert_fails(tenon_buffer_wrap(second, "x", TENON_U64, 1, &address, &buffer),
                 TENON_ERROR_INVALID_ARGUMENT, "not device memory");
    assert_fails(tenon_buffer_wrap_host(second, "x", TENON_F32, 1, address, &buffer),
                 TENON_ERROR_INVALID_ARGUMENT, "is device memory");
    assert_ok(tenon_device_close(gpus[0]));
    assert_ok(tenon_device_close(gpus[1]));
}

static void host_memory_is_pinned_while_it_is_wrapped(void **state)
{
    (void)state;
    tenon_device *device = open_gpu(0);
    tenon_stream *stream = tenon_device_stream(device);
    double host[8];
    tenon_buffer freed, left;
    assert_ok(tenon_buffer_wrap_host(stream, "freed", TENON_F64, 4, host, &freed));
    assert_ok(tenon_buffer_wrap_host(stream, "left", TENON_F64, 4, host + 4, &left));
    assert_int_equal(fake_state()->gpus[0].live[FAKE_REGISTERED], 2);
    assert_ok(tenon_free(stream, freed));
    assert_int_equal(fake_state()->gpus[0].live[FAKE_REGISTERED], 1);
    assert_ok(tenon_device_close(device));
}

static void host_memory_that_is_pinned_only_in_part_is_refused(void **state)
{
    (void)state;
    tenon_device *application = open_gpu(1), *device = open_gpu(0);
    double host[8];
    tenon_buffer buffer;
    assert_ok(tenon_buffer_wrap_host(tenon_device_stream(application), "half", TENON_F64, 4, host,
                                     &buffer));
    assert_fails(
        tenon_buffer_wrap_host(tenon_device_stream(device), "all", TENON_F64, 8, host, &buffer),
        TENON_ERROR_INVALID_ARGUMENT, "its allocation ends");
    assert_ok(tenon_device_close(device));
    assert_ok(tenon_device_close(application));
}

/* Both vendors spell it as the handle 1. */
static void the_legacy_stream_is_that_of_the_current_gpu(void **state)
{
    (void)state;
    tenon_device *application = open_gpu(1), *adopted = NULL;
    fake_set_current(1);
    assert_fails(tenon_device_adopt(BACKEND ":0", (void *)1, &adopted),
                 TENON_ERROR_INVALID_ARGUMENT, "is on " BACKEND ":1");
    assert_ok(tenon_device_close(application));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_FAKE_MACHINE(adopting_creates_nothing_on_device_0_and_leaves_the_stream),
        ON_FAKE_MACHINE(a_stream_or_memory_of_another_gpu_is_refused),
        ON_FAKE_MACHINE(host_memory_is_pinned_while_it_is_wrapped),
        ON_FAKE_MACHINE(host_memory_that_is_pinned_only_in_part_is_refused),
        ON_FAKE_MACHINE(the_legacy_stream_is_that_of_the_current_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
