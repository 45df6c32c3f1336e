/* Dynamic shared memory. A kernel gets more than 48 KB only if it has opted in. */
#include "backend.h"

static tenon_status device_limit(uint32_t index, uint64_t *bytes)
{
    CUdevice handle = 0;
    int limit = 0;
    driver_scope scope = {0};
    CALL(scope, cuDeviceGet, &handle, (int)index);
    CALL(scope, cuDeviceGetAttribute, &limit, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
         handle);
    *bytes = (uint64_t)limit;
    return scope_leave(&scope);
}

/* Opting in reserves nothing: how many groups are resident follows from what a launch asks for. */
static tenon_status kernel_prepare(tenon_backend_kernel *kernel, uint64_t *static_bytes)
{
    const tenon_backend_device *device = kernel->image->device;
    int limit = 0, compiled = 0;
    driver_scope scope = scope_enter(device->context);
    CALL(scope, cuDeviceGetAttribute, &limit, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
         device->handle);
    CALL(scope, cuFuncGetAttribute, &compiled, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, kernel->handle);
    CALL(scope, cuFuncSetAttribute, kernel->handle, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
         limit - compiled);
    *static_bytes = (uint64_t)compiled;
    return scope_leave(&scope);
}

const tenon_shared_extension shared_extension = TENON_SHARED_TABLE(device_limit, kernel_prepare);
