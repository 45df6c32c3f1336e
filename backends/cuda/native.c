/* The native extension. */
#include "backend.h"

#include <inttypes.h>

/* Gives null for the default stream of a thread that has no context. */
static tenon_status find_context(CUstream stream, CUcontext *context)
{
    if (stream == CU_STREAM_PER_THREAD)
        return TENON_REFUSE(
            "the per-thread stream is another stream on each thread, so it cannot keep "
            "Tenon's work in order; pass a stream from cudaStreamCreate");
    driver_scope scope = {0};
    if (!stream || stream == CU_STREAM_LEGACY)
        CALL(scope, cuCtxGetCurrent, context);
    else
        CALL(scope, cuStreamGetCtx, stream, context);
    return scope_leave(&scope);
}

static tenon_status stream_locate(void *native, uint32_t *index, void **unused)
{
    (void)unused;
    CUcontext context = NULL;
    CUdevice device = 0;
    const tenon_status status = find_context(native, &context);
    if (status || !context)
        return status;
    driver_scope scope = scope_enter(context);
    CALL(scope, cuCtxGetDevice, &device);
    *index = (uint32_t)device;
    return scope_leave(&scope);
}

static tenon_status stream_adopt(tenon_backend_device *device, void *native,
                                 tenon_backend_stream **stream)
{
    CUcontext context = NULL;
    const tenon_status status = find_context(native, &context);
    if (status)
        return status;
    if (context && context != device->context)
        return TENON_REFUSE(
            "the stream is not in the primary context of GPU %d, which is the one that "
            "Tenon and the CUDA runtime use",
            (int)device->handle);
    *stream = calloc(1, sizeof **stream);
    if (!*stream)
        return TENON_FAIL_TO_ALLOCATE("a stream");
    **stream =
        (tenon_backend_stream){.context = device->context, .handle = native, .adopted = true};
    return TENON_OK;
}

static void stream_expose(tenon_backend_stream *stream, tenon_native *native)
{
    native->stream = stream->handle;
    native->context = stream->context;
}

/* What the driver knows of an address. All zero if it knows nothing. */
typedef struct address_facts {
    unsigned type, managed;
    int gpu;
    CUdeviceptr start, on_device;
    size_t bytes;
} address_facts;

static tenon_status examine(const tenon_backend_device *device, const void *address, uint64_t bytes,
                            address_facts *facts)
{
    CUpointer_attribute asked[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE,    CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
        CU_POINTER_ATTRIBUTE_DEVICE_POINTER, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *answers[] = {&facts->type,  &facts->managed,   &facts->gpu,
                       &facts->start, &facts->on_device, &facts->bytes};
    *facts = (address_facts){0};
    driver_scope scope = scope_enter(device->context);
    CALL(scope, cuPointerGetAttributes, sizeof asked / sizeof *asked, asked, answers,
         (uintptr_t)address);
    const tenon_status status = scope_leave(&scope);
    const uint64_t skipped = (uintptr_t)address - facts->start;
    if (status == TENON_OK && facts->type && skipped < facts->bytes &&
        bytes > facts->bytes - skipped)
        return TENON_REFUSE("its allocation ends after %" PRIu64 " bytes", facts->bytes - skipped);
    return status;
}

static tenon_status wrap_device(tenon_backend_device *device, void *native, uint64_t bytes,
                                tenon_wrapped *wrapped)
{
    address_facts facts;
    const tenon_status status = examine(device, native, bytes, &facts);
    if (status)
        return status;
    if (!facts.managed && facts.type != CU_MEMORYTYPE_DEVICE)
        return TENON_REFUSE("%p is not device memory; tenon_buffer_wrap_host takes the host's",
                            native);
    if (!facts.managed && facts.gpu != device->handle)
        return TENON_REFUSE("%p is on GPU %d", native, facts.gpu);
    wrapped->base = native;
    return TENON_OK;
}

static void unwrap(tenon_backend_device *device, const tenon_wrapped *wrapped)
{
    if (wrapped->token)
        RELEASE_OBJECT(device->context, cuMemHostUnregister, wrapped->token);
}

/* Memory that is already pinned is left as it is. The token is what was pinned here. */
static tenon_status wrap_host(tenon_backend_device *device, void *host, uint64_t bytes,
                              tenon_wrapped *wrapped)
{
    address_facts facts;
    tenon_status status = examine(device, host, bytes, &facts);
    if (status)
        return status;
    if (facts.type == CU_MEMORYTYPE_DEVICE && !facts.managed)
        return TENON_REFUSE("%p is device memory; tenon_buffer_wrap takes that", host);

    driver_scope scope = scope_enter(device->context);
    if (!facts.type) {
        CALL(scope, cuMemHostRegister, host, bytes,
             CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP);
        wrapped->token = scope.result ? NULL : host;
    }
    if (!facts.managed)
        CALL(scope, cuMemHostGetDevicePointer, &facts.on_device, host, 0);
    status = scope_leave(&scope);
    memcpy((void *)&wrapped->base, &facts.on_device, sizeof wrapped->base);
    if (status)
        unwrap(device, wrapped);
    return status;
}

const tenon_native_extension native_extension = {
    .header = TENON_TABLE(tenon_native_extension, TENON_NATIVE_MAJOR, TENON_NATIVE_MINOR),
    .stream_locate = stream_locate,
    .stream_adopt = stream_adopt,
    .stream_expose = stream_expose,
    .wrap_device = wrap_device,
    .wrap_host = wrap_host,
    .unwrap = unwrap};
