/* The fake libamdhip64.so: questions about the application's streams and memory. */
#include "model.h"

#pragma GCC visibility push(default)
#include <hip/hip_runtime_api.h>
#pragma GCC visibility pop

#if HIP_VERSION_MAJOR >= 6
#define memoryType type
#endif

static int answer(hipPointerAttribute_t *facts, const void *address)
{
    const fake_object *found = memory_at(address);
    if (!found)
        return FAKE_INVALID_VALUE;
    facts->memoryType = found->kind == FAKE_MEMORY ? hipMemoryTypeDevice : hipMemoryTypeHost;
    facts->device = found->gpu;
    facts->devicePointer = (void *)address;
    return 0;
}

static int find_range(hipDeviceptr_t *start, size_t *bytes, const void *address)
{
    const fake_object *found = memory_at(address);
    if (!found)
        return FAKE_NOT_FOUND;
    *start = found->handle;
    *bytes = found->bytes;
    return 0;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int hipGetStreamDeviceId(hipStream_t stream)
{
    return object_gpu(stream);
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *facts, const void *address)
{
    ANY(answer(facts, address));
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t *start, size_t *bytes, hipDeviceptr_t address)
{
    BOUND(find_range(start, bytes, address));
}

hipError_t hipHostRegister(void *host, size_t bytes, unsigned flags)
{
    BOUND(flags & hipHostRegisterMapped ? memory_register(host, bytes) : FAKE_INVALID_VALUE);
}

hipError_t hipHostUnregister(void *host)
{
    UNDO(object_destroy(FAKE_REGISTERED, host));
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
