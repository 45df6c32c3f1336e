#include "backend.h"

static void *base_of(CUdeviceptr address)
{
    void *base;
    memcpy(&base, &address, sizeof base);
    return base;
}

tenon_status memory_allocate(tenon_backend_device *device, uint64_t bytes, void **base)
{
    CUdeviceptr address = 0;
    driver_scope scope = scope_enter(device->context);
    CALL(scope, cuMemAlloc, &address, bytes);
    const tenon_status status = scope_leave(&scope);
    if (!status)
        *base = base_of(address);
    else if (address)
        memory_release(device, base_of(address));
    return status;
}

void memory_release(tenon_backend_device *device, void *base)
{
    RELEASE_OBJECT(device->context, cuMemFree, (uintptr_t)base);
}

tenon_status memory_available(tenon_backend_device *device, uint64_t *bytes)
{
    size_t total;
    driver_scope scope = scope_enter(device->context);
    CALL(scope, cuMemGetInfo, bytes, &total);
    return scope_leave(&scope);
}

tenon_status host_allocate(tenon_backend_device *device, uint64_t bytes, void **host, void **base)
{
    void *pinned = NULL;
    CUdeviceptr address = 0;
    driver_scope scope = scope_enter(device->context);
    CALL(scope, cuMemHostAlloc, &pinned, bytes,
         CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP);
    CALL(scope, cuMemHostGetDevicePointer, &address, pinned, 0);
    const tenon_status status = scope_leave(&scope);
    if (!status) {
        *host = pinned;
        *base = base_of(address);
    } else if (pinned) {
        host_release(device, pinned);
    }
    return status;
}

void host_release(tenon_backend_device *device, void *host)
{
    RELEASE_OBJECT(device->context, cuMemFreeHost, host);
}

tenon_status upload(tenon_backend_stream *stream, tenon_memory to, const void *from, uint64_t bytes)
{
    driver_scope scope = scope_enter(stream->context);
    CALL(scope, cuMemcpyHtoDAsync, memory_address(to), from, bytes, stream->handle);
    return scope_leave(&scope);
}

tenon_status download(tenon_backend_stream *stream, void *to, tenon_memory from, uint64_t bytes)
{
    driver_scope scope = scope_enter(stream->context);
    CALL(scope, cuMemcpyDtoHAsync, to, memory_address(from), bytes, stream->handle);
    return scope_leave(&scope);
}

tenon_status copy(tenon_backend_stream *stream, tenon_memory to, tenon_memory from, uint64_t bytes)
{
    driver_scope scope = scope_enter(stream->context);
    CALL(scope, cuMemcpyDtoDAsync, memory_address(to), memory_address(from), bytes, stream->handle);
    return scope_leave(&scope);
}
