#include "backend.h"

tenon_status memory_allocate(tenon_backend_device *device, uint64_t bytes, void **base)
{
    *base = NULL;
    driver_scope scope = scope_enter(device->index);
    CALL(scope, hipMalloc, base, bytes);
    const tenon_status status = scope_leave(&scope);
    if (status && *base)
        memory_release(device, *base);
    return status;
}

void memory_release(tenon_backend_device *device, void *base)
{
    RELEASE_OBJECT(device->index, hipFree, base);
}

tenon_status memory_available(tenon_backend_device *device, uint64_t *bytes)
{
    size_t total;
    driver_scope scope = scope_enter(device->index);
    CALL(scope, hipMemGetInfo, bytes, &total);
    return scope_leave(&scope);
}

tenon_status host_allocate(tenon_backend_device *device, uint64_t bytes, void **host, void **base)
{
    /* Only coherent memory shows the host a kernel's writes while the kernel still runs. */
    const unsigned flags = hipHostMallocPortable | hipHostMallocMapped | hipHostMallocCoherent;
    *host = NULL;
    driver_scope scope = scope_enter(device->index);
    CALL(scope, hipHostMalloc, host, bytes, flags);
    CALL(scope, hipHostGetDevicePointer, base, *host, 0);
    const tenon_status status = scope_leave(&scope);
    if (status && *host)
        host_release(device, *host);
    return status;
}

void host_release(tenon_backend_device *device, void *host)
{
    RELEASE_OBJECT(device->index, hipHostFree, host);
}

static tenon_status move(tenon_backend_stream *stream, void *to, const void *from, uint64_t bytes,
                         hipMemcpyKind kind)
{
    driver_scope scope = scope_enter(stream->device);
    CALL(scope, hipMemcpyAsync, to, from, bytes, kind, stream->handle);
    return scope_leave(&scope);
}

tenon_status upload(tenon_backend_stream *stream, tenon_memory to, const void *from, uint64_t bytes)
{
    return move(stream, memory_address(to), from, bytes, hipMemcpyHostToDevice);
}

tenon_status download(tenon_backend_stream *stream, void *to, tenon_memory from, uint64_t bytes)
{
    return move(stream, to, memory_address(from), bytes, hipMemcpyDeviceToHost);
}

/* Either side may be mapped host memory, which the runtime tells from its address. */
tenon_status copy(tenon_backend_stream *stream, tenon_memory to, tenon_memory from, uint64_t bytes)
{
    return move(stream, memory_address(to), memory_address(from), bytes, hipMemcpyDefault);
}
