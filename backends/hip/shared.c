/* Dynamic shared memory. On an AMD GPU a kernel may use all of it without opting in. */
#include "backend.h"

static tenon_status device_limit(uint32_t index, uint64_t *bytes)
{
    hipDeviceProp_t properties;
    TENON_TRY(device_read_properties(index, &properties));
    *bytes = properties.sharedMemPerBlock;
    return TENON_OK;
}

static tenon_status kernel_prepare(tenon_backend_kernel *kernel, uint64_t *static_bytes)
{
    int compiled = 0;
    driver_scope scope = scope_enter(kernel->device);
    CALL(scope, hipFuncGetAttribute, &compiled, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
         kernel->handle);
    *static_bytes = (uint64_t)compiled;
    return scope_leave(&scope);
}

const tenon_shared_extension shared_extension = TENON_SHARED_TABLE(device_limit, kernel_prepare);
