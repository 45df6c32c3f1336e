/* The opencl backend against fake_loader.c. The order of the tests matters at first, because the
 * backend keeps the first list of devices that it reads in full. */
#include "fake_loader.h"
#include "support/support.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#define SINGLE "opencl:1"

static void fail_in(const char *function, int failure)
{
    fake.failing = function;
    fake.failure = failure;
}

static void no_platform_is_absence_and_a_broken_one_is_an_error(void **state)
{
    (void)state;
    tenon_device *device = NULL;
    assert_fails(tenon_device_open("opencl", &device), TENON_ERROR_NO_DEVICE, "no platform");
    fake.platform_count = 4;
    fail_in("clGetDeviceIDs", CL_OUT_OF_RESOURCES);
    assert_fails(tenon_device_open("opencl,cpu?", &device), TENON_ERROR_DRIVER, "\"Zeta\"",
                 "CL_OUT_OF_RESOURCES");
    fail_in(NULL, 0);
}

static void usable_devices_come_by_kind_and_platform_name(void **state)
{
    (void)state;
    static const char *const expected[][3] = {
        {"opencl:0", "modern", "cl2.0:fp64+"},
        {"opencl:1", "single", "cl1.2"},
        {"opencl:2", "processor", "cl3.0:fp64+"},
    };
    tenon_device *device = NULL;
    for (size_t i = 0; i < COUNT_OF(expected); ++i) {
        assert_ok(tenon_device_open(expected[i][0], &device));
        assert_string_equal(tenon_device_describe(device)->name, expected[i][1]);
        assert_string_equal(tenon_device_describe(device)->arch, expected[i][2]);
        assert_ok(tenon_device_close(device));
    }
    assert_int_not_equal(tenon_device_open("opencl:3", &device), TENON_OK);
}

static void a_device_without_fp64_gets_only_what_it_can_run(void **state)
{
    (void)state;
    tenon_device *device = NULL;
    tenon_module *module = NULL;
    tenon_kernel *kernel = NULL;
    assert_ok(tenon_device_open(SINGLE, &device));
    assert_fails(
        tenon_module_load_from(device, support_path("lib/tenon-tests"), "opencl-test", &module),
        TENON_ERROR_ARCH_MISMATCH, "no double precision");
    module = support_load(device, "opencl-single");
    assert_fails(tenon_kernel_get(module, "in_helper", &kernel), TENON_ERROR_UNSUPPORTED,
                 "in_helper", "which single lacks");
    assert_ok(tenon_kernel_get(module, "in_float", &kernel));
    assert_ok(tenon_device_close(device));
}

static void a_unit_is_built_once_and_only_when_used(void **state)
{
    (void)state;
    tenon_device *device = NULL;
    tenon_kernel *kernel = NULL;
    fake.builds = 0;
    assert_ok(tenon_device_open("opencl", &device));
    tenon_module *module = support_load(device, "opencl-test");
    assert_int_equal(fake.builds, 0);

    fail_in("clBuildProgram", CL_BUILD_PROGRAM_FAILURE);
    assert_fails(tenon_kernel_get(module, "reverse", &kernel), TENON_ERROR_COMPILE,
                 "user.c:3: error: the compiler's own words");
    fail_in(NULL, 0);
    support_kernel(module, "reverse");
    support_kernel(module, "summarize");
    assert_int_equal(fake.builds, 2);
    assert_contains(fake.options, "-cl-std=CL1.2");
    assert_ok(tenon_device_close(device));
}

static int arguments_set_by(tenon_stream *stream, tenon_kernel *reverse, int added, tenon_buffer x)
{
    fake.arguments_set = 0;
    assert_ok(TENON_LAUNCH(stream, reverse, tenon_groups(1, 64), 1, added, x));
    return fake.arguments_set;
}

static void only_arguments_that_changed_are_set_again(void **state)
{
    (void)state;
    enum {
        LARGE = 1 << 25
    }; /* so that each is a buffer of the driver's */
    tenon_device *device = NULL;
    tenon_buffer x;
    tenon_buffer y;
    assert_ok(tenon_device_open("opencl", &device));
    tenon_stream *stream = tenon_device_stream(device);
    tenon_kernel *reverse = support_kernel(support_load(device, "opencl-test"), "reverse");
    assert_ok(tenon_alloc(stream, "x", TENON_I32, LARGE, &x));
    assert_ok(tenon_alloc(stream, "y", TENON_I32, LARGE, &y));

    assert_int_equal(arguments_set_by(stream, reverse, 0, x), 4);
    assert_int_equal(arguments_set_by(stream, reverse, 0, x), 0);
    assert_int_equal(arguments_set_by(stream, reverse, 1, x), 1);
    /* Another buffer, although the fake gives it the same handle. */
    assert_int_equal(arguments_set_by(stream, reverse, 1, y), 1);

    fail_in("clSetKernelArg", CL_OUT_OF_HOST_MEMORY);
    assert_fails(TENON_LAUNCH(stream, reverse, tenon_groups(1, 64), 1, 2, x),
                 TENON_ERROR_OUT_OF_MEMORY, "clSetKernelArg");
    fail_in(NULL, 0);
    assert_int_equal(arguments_set_by(stream, reverse, 2, x), 2);
    assert_ok(tenon_device_close(device));
}

static void a_shortage_that_the_driver_finds_late_fails_the_allocation(void **state)
{
    (void)state;
    tenon_device *device = NULL;
    tenon_buffer x;
    assert_ok(tenon_device_open("opencl", &device));
    tenon_stream *stream = tenon_device_stream(device);
    fail_in("clEnqueueWriteBuffer", CL_MEM_OBJECT_ALLOCATION_FAILURE);
    assert_fails(tenon_alloc(stream, "field", TENON_U8, 1 << 28, &x), TENON_ERROR_OUT_OF_MEMORY,
                 "field");
    fail_in(NULL, 0);
    assert_ok(tenon_alloc(stream, "field", TENON_U8, 1 << 28, &x));

    fail_in("clFinish", CL_INVALID_COMMAND_QUEUE);
    assert_fails(tenon_sync(stream), TENON_ERROR_DEVICE_FAULT, "CL_INVALID_COMMAND_QUEUE");
    fail_in(NULL, 0);
    (void)tenon_device_close(device);
}

static bool works_throughout(tenon_device *device)
{
    tenon_stream *stream = tenon_device_stream(device);
    tenon_module *module = NULL;
    tenon_kernel *kernel = NULL;
    tenon_event *event = NULL;
    tenon_buffer x;
    float value = 0;
    double seconds = 0;
    return !tenon_module_load_from(device, support_path("lib/tenon-tests"), "opencl-single",
                                   &module) &&
           !tenon_kernel_get(module, "in_float", &kernel) &&
           !tenon_alloc(stream, "x", TENON_F32, 1, &x) && !tenon_upload(stream, x, &value, 4) &&
           !TENON_LAUNCH(stream, kernel, tenon_items(1), x) &&
           !tenon_event_create(device, &event) && !tenon_event_record(stream, event) &&
           !tenon_stream_wait(stream, event) && !tenon_event_elapsed(event, event, &seconds) &&
           !tenon_download(stream, &value, x, 4);
}

static void each_driver_call_may_fail_without_a_leak(void **state)
{
    (void)state;
    int refusals = 0;
    fail_in(NULL, CL_OUT_OF_RESOURCES);
    for (int call = 1; fake.calls_until_failure == 0; ++call) {
        fake.calls_until_failure = call;
        tenon_device *device = NULL;
        refusals += tenon_device_open(SINGLE, &device) || !works_throughout(device);
        (void)tenon_device_close(device);
        assert_int_equal(fake.live_objects, 0);
    }
    fake.calls_until_failure = 0;
    assert_in_range(refusals, 20, 100);
}

static void a_release_that_fails_is_named_in_the_log(void **state)
{
    (void)state;
    tenon_device *device = NULL;
    tenon_event *event = NULL;
    assert_ok(tenon_device_open("opencl", &device));
    assert_ok(tenon_event_create(device, &event));
    assert_ok(tenon_event_record(tenon_device_stream(device), event));
    fail_in("clReleaseEvent", CL_OUT_OF_RESOURCES);
    support_log_begin();
    const tenon_status status = tenon_event_destroy(event);
    assert_contains(support_log_end(), "clReleaseEvent failed with CL_OUT_OF_RESOURCES");
    fail_in(NULL, 0);
    assert_ok(status);
    assert_ok(tenon_device_close(device));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_platform_is_absence_and_a_broken_one_is_an_error),
        cmocka_unit_test(usable_devices_come_by_kind_and_platform_name),
        cmocka_unit_test(a_device_without_fp64_gets_only_what_it_can_run),
        cmocka_unit_test(a_unit_is_built_once_and_only_when_used),
        cmocka_unit_test(only_arguments_that_changed_are_set_again),
        cmocka_unit_test(a_shortage_that_the_driver_finds_late_fails_the_allocation),
        cmocka_unit_test(each_driver_call_may_fail_without_a_leak),
        cmocka_unit_test(a_release_that_fails_is_named_in_the_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
