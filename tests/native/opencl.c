/* An OpenCL application with a context, queue and buffer of its own. */
#include "support/support.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

static tenon_device *own;
static cl_device_id handle;

static void tenon_works_in_the_applications_context(void **state)
{
    (void)state;
    int32_t values[4] = {10, 20, 30, 40};
    cl_context context = clCreateContext(NULL, 1, &handle, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, handle, 0, NULL);
    cl_mem memory = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    tenon_device *device = NULL;
    tenon_stream *stream = NULL;
    tenon_buffer buffer;
    void *address = NULL;
    assert_fails(tenon_stream_adopt(own, queue, &stream), TENON_ERROR_INVALID_ARGUMENT, "context");
    assert_fails(tenon_buffer_wrap(tenon_device_stream(own), "x", TENON_I32, 4, memory, &buffer),
                 TENON_ERROR_INVALID_ARGUMENT, "another context");

    assert_ok(tenon_device_adopt("opencl", queue, &device));
    stream = tenon_device_stream(device);
    assert_fails(tenon_buffer_wrap(stream, "x", TENON_I32, 5, memory, &buffer),
                 TENON_ERROR_INVALID_ARGUMENT, "20 bytes", "ends after 16");
    assert_ok(tenon_buffer_wrap(stream, "x", TENON_I32, 4, memory, &buffer));
    assert_fails(tenon_buffer_native(stream, buffer, &address, NULL), TENON_ERROR_UNSUPPORTED,
                 "no addresses");
    assert_ok(TENON_LAUNCH(stream, support_kernel(support_load(device, "probes"), "visit"),
                           tenon_items(3), 3, buffer));
    assert_ok(tenon_device_close(device));

    assert_int_equal(
        clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL), 0);
    assert_memory_equal(values, ((int32_t[]){11, 21, 31, 40}), sizeof values);
    assert_int_equal(
        clReleaseMemObject(memory) | clReleaseCommandQueue(queue) | clReleaseContext(context), 0);
}

static void a_queue_that_runs_out_of_order_is_refused(void **state)
{
    (void)state;
    tenon_device *device = NULL;
    cl_context context = clCreateContext(NULL, 1, &handle, NULL, NULL, NULL);
    cl_command_queue queue =
        clCreateCommandQueue(context, handle, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    assert_non_null(queue);
    assert_fails(tenon_device_adopt("opencl", queue, &device), TENON_ERROR_INVALID_ARGUMENT,
                 "out of order");
    assert_fails(tenon_device_adopt("opencl", NULL, &device), TENON_ERROR_INVALID_ARGUMENT, "null");
    assert_int_equal(clReleaseCommandQueue(queue) | clReleaseContext(context), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tenon_works_in_the_applications_context),
        cmocka_unit_test(a_queue_that_runs_out_of_order_is_refused),
    };
    tenon_native native;
    own = support_open();
    assert_ok(tenon_stream_native(tenon_device_stream(own), &native));
    handle = native.device;
    return cmocka_run_group_tests(tests, NULL, NULL) | tenon_device_close(own);
}
