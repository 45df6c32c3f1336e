#include "cuda_context.h"

#include "symbol.h"

tenon_status cuda_context_find(tenon_device *device, cuda_context *found)
{
    *found = (cuda_context){0};
    if (strcmp(tenon_device_describe(device)->backend, "cuda") != 0)
        return TENON_OK;
    tenon_native native;
    TRY(tenon_stream_native(tenon_device_stream(device), &native));
    /* The backend keeps the driver loaded. */
    void *driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
    const bool has_both = driver && find_function(driver, "cuCtxPushCurrent_v2", &found->push) &&
                          find_function(driver, "cuCtxPopCurrent_v2", &found->pop);
    if (driver)
        (void)dlclose(driver);
    if (!has_both)
        return TENON_FAIL(TENON_ERROR_DRIVER, "libcuda.so.1 cannot make a context current");
    found->context = native.context;
    return TENON_OK;
}
