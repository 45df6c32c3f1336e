/* A thread that holds a context of its own, on the real driver. */
#include "support/support.h"

#include <tenon/backend/library.h>

#include <cuda.h>

enum {
    COUNT = 1000,
    LAUNCHES = 100
};

static tenon_device *device;

static struct {
    CUresult (*cuCtxCreate_v2)(CUcontext *context, unsigned flags, CUdevice gpu);
    TENON_SYMBOL_MEMBER(cuCtxDestroy)
    TENON_SYMBOL_MEMBER(cuCtxGetCurrent)
} driver;

static int open_driver(void **state)
{
    (void)state;
    static const tenon_symbol symbols[] = {TENON_SYMBOL(driver, cuCtxCreate_v2, true) TENON_SYMBOL(
        driver, cuCtxDestroy, true) TENON_SYMBOL(driver, cuCtxGetCurrent, true)};
    tenon_library library;
    tenon_library_open(&library, "libcuda.so.1", symbols, COUNT_OF(symbols));
    return library.status || library.missing ? -1 : 0;
}

static void launches_run_once_each_and_leave_the_threads_context(void **state)
{
    (void)state;
    CUcontext own = NULL, current = NULL;
    assert_int_equal(driver.cuCtxCreate_v2(&own, 0, 0), CUDA_SUCCESS);

    int32_t visits[COUNT] = {0};
    tenon_stream *stream = tenon_device_stream(device);
    tenon_kernel *visit = support_kernel(support_load(device, "probes"), "visit");
    const tenon_buffer buffer = support_upload(stream, "visits", TENON_I32, COUNT, visits);
    for (int i = 0; i < LAUNCHES; ++i)
        assert_ok(TENON_LAUNCH(stream, visit, tenon_items(COUNT), COUNT, buffer));
    assert_ok(tenon_download(stream, visits, buffer, sizeof visits));
    for (int i = 0; i < COUNT; ++i)
        assert_int_equal(visits[i], LAUNCHES);

    assert_int_equal(driver.cuCtxGetCurrent(&current), CUDA_SUCCESS);
    assert_ptr_equal(current, own);
    assert_int_equal(driver.cuCtxDestroy(own), CUDA_SUCCESS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(launches_run_once_each_and_leave_the_threads_context)};
    device = support_open();
    return cmocka_run_group_tests(tests, open_driver, NULL) | (int)tenon_device_close(device);
}
