/* Dynamic shared memory, which is a __local argument that each launch gives a size. */
#include "backend.h"

static tenon_status device_limit(uint32_t index, uint64_t *bytes)
{
    *bytes = catalog_device(index)->shared_bytes;
    return TENON_OK;
}

static tenon_status kernel_prepare(tenon_backend_kernel *kernel, uint64_t *static_bytes)
{
    *static_bytes = kernel->static_shared_bytes;
    return TENON_OK;
}

const tenon_shared_extension shared_extension = TENON_SHARED_TABLE(device_limit, kernel_prepare);
