#include "backend.h"

#include <inttypes.h>

/* Pinned memory starts this far into its mapping, after the handle of the buffer that it is. */
enum {
    PINNED_HEADER_BYTES = 256
};

tenon_status memory_available(tenon_backend_device *device, uint64_t *bytes)
{
    /* OpenCL has no query for it, so what other users of the device hold is not counted. */
    const uint64_t held = atomic_load(&device->held_bytes);
    *bytes = held < device->facts->memory_bytes ? device->facts->memory_bytes - held : 0;
    return TENON_OK;
}

static tenon_status refuse_allocation(const tenon_backend_device *device, driver_calls calls)
{
    const tenon_status status = calls_fail(calls);
    if (calls.result == CL_INVALID_BUFFER_SIZE)
        tenon_error_set("the device allows %" PRIu64 " bytes in one buffer",
                        (uint64_t)device->facts->largest_buffer_bytes);
    return calls.result == CL_OUT_OF_RESOURCES ? TENON_ERROR_OUT_OF_MEMORY : status;
}

allocation *allocation_create(void)
{
    static _Atomic uint64_t serials;
    allocation *made = calloc(1, sizeof *made);
    if (made)
        made->serial = atomic_fetch_add(&serials, 1) + 1;
    return made;
}

tenon_status memory_allocate(tenon_backend_device *device, uint64_t bytes, void **base)
{
    uint64_t available = 0;
    (void)memory_available(device, &available);
    if (bytes > available)
        return TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "the device has %" PRIu64 " bytes in all",
                          (uint64_t)device->facts->memory_bytes);
    allocation *made = allocation_create();
    if (!made)
        return TENON_FAIL_TO_ALLOCATE("a buffer's record");

    /* Drivers find the memory at its first use. The write makes a shortage show now. */
    driver_calls calls = {0};
    MAKE(calls, made->handle, clCreateBuffer, device->context, CL_MEM_READ_WRITE, bytes, NULL);
    CALL(calls, clEnqueueWriteBuffer, device->service, made->handle, CL_FALSE, 0, 1, "", 0, NULL,
         NULL);
    CALL(calls, clFinish, device->service);
    if (calls.result) {
        memory_release(device, made);
        return refuse_allocation(device, calls);
    }
    made->bytes = bytes;
    atomic_fetch_add(&device->held_bytes, bytes);
    *base = made;
    return TENON_OK;
}

void memory_release(tenon_backend_device *device, void *base)
{
    allocation *memory = base;
    if (memory->handle)
        RELEASE_OBJECT(clReleaseMemObject, memory->handle);
    atomic_fetch_sub(&device->held_bytes, memory->bytes);
    free(memory);
}

/* A driver pins a buffer that it allocated on the host, and knows the addresses of its mapping. A
 * kernel may not use a buffer while it is mapped, so there is no base. */
tenon_status host_allocate(tenon_backend_device *device, uint64_t bytes, void **host, void **base)
{
    if (bytes > SIZE_MAX - PINNED_HEADER_BYTES)
        return TENON_FAIL_TO_ALLOCATE("pinned memory");
    const size_t size = bytes + PINNED_HEADER_BYTES;
    cl_mem buffer = NULL;
    char *mapping = NULL;
    driver_calls calls = {0};
    MAKE(calls, buffer, clCreateBuffer, device->context, CL_MEM_ALLOC_HOST_PTR, size, NULL);
    MAKE(calls, mapping, clEnqueueMapBuffer, device->service, buffer, CL_TRUE,
         CL_MAP_WRITE_INVALIDATE_REGION, 0, size, 0, NULL, NULL);
    if (calls.result || !mapping) {
        if (buffer)
            RELEASE_OBJECT(clReleaseMemObject, buffer);
        return refuse_allocation(device, calls);
    }
    memcpy(mapping, (const void *)&buffer, sizeof(cl_mem));
    *host = mapping + PINNED_HEADER_BYTES;
    *base = NULL;
    return TENON_OK;
}

void host_release(tenon_backend_device *device, void *host)
{
    char *mapping = (char *)host - PINNED_HEADER_BYTES;
    cl_mem buffer = NULL;
    memcpy((void *)&buffer, mapping, sizeof(cl_mem));
    RELEASE_OBJECT(clEnqueueUnmapMemObject, device->service, buffer, mapping, 0, NULL, NULL);
    RELEASE_OBJECT(clFinish, device->service);
    RELEASE_OBJECT(clReleaseMemObject, buffer);
}

static cl_mem handle_of(tenon_memory place)
{
    return ((const allocation *)place.base)->handle;
}

tenon_status upload(tenon_backend_stream *stream, tenon_memory to, const void *from, uint64_t bytes)
{
    driver_calls calls = {0};
    CALL(calls, clEnqueueWriteBuffer, stream->queue, handle_of(to), CL_FALSE, to.offset_bytes,
         bytes, from, 0, NULL, NULL);
    return calls_status(calls);
}

tenon_status download(tenon_backend_stream *stream, void *to, tenon_memory from, uint64_t bytes)
{
    driver_calls calls = {0};
    CALL(calls, clEnqueueReadBuffer, stream->queue, handle_of(from), CL_FALSE, from.offset_bytes,
         bytes, to, 0, NULL, NULL);
    return calls_status(calls);
}

tenon_status copy(tenon_backend_stream *stream, tenon_memory to, tenon_memory from, uint64_t bytes)
{
    driver_calls calls = {0};
    CALL(calls, clEnqueueCopyBuffer, stream->queue, handle_of(from), handle_of(to),
         from.offset_bytes, to.offset_bytes, bytes, 0, NULL, NULL);
    return calls_status(calls);
}
