/* The fake libcuda.so.1. A GPU's primary context is the address of its fake_gpu. */
#include "cubin.h"
#include "model.h"

#include <stdlib.h>
#include <string.h>

#pragma GCC visibility push(default)
#include <cuda.h>
#undef cuEventElapsedTime
#if CUDA_VERSION >= 12080
CUresult cuEventElapsedTime(float *, CUevent, CUevent);
#endif
#if CUDA_VERSION < 12040
CUresult cuFuncGetParamInfo(CUfunction, size_t, size_t *, size_t *);
#endif
#pragma GCC visibility pop

const char vendor_gpus_variable[] = "FAKE_CUDA_GPUS";
const char vendor_init_variable[] = "FAKE_CUDA_INIT";
const char vendor_default_gpus[] = "sm_90";

static void *pointer(CUdeviceptr address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

static int give_context(CUcontext *context, int gpu)
{
    *context = gpu == FAKE_NO_GPU ? NULL : (CUcontext)&machine.gpus[gpu];
    return 0;
}

static int identify(int gpu, char *name, int name_bytes, char *uuid, size_t *bytes)
{
    describe(gpu, name, (size_t)name_bytes, uuid);
    if (bytes)
        *bytes = machine.gpus[gpu].memory_bytes;
    return 0;
}

static int device_attribute(int *value, CUdevice_attribute attribute, int gpu)
{
    const int capability = (int)strtol(machine.gpus[gpu].arch + strlen("sm_"), NULL, 10);
    switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
        return give(value, capability / 10);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
        return give(value, capability % 10);
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
        return give(value, FAKE_MULTIPROCESSORS);
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X:
        return give(value, INT32_MAX);
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
        return give(value, FAKE_SHARED_BYTES);
    default:
        return misuse(FAKE_INVALID_VALUE, "the fake lacks this attribute");
    }
}

static int retain(CUcontext *context, int gpu)
{
    ++machine.gpus[gpu].retains;
    ++machine.gpus[gpu].created;
    return give_context(context, gpu);
}

/* The real driver frees what is left in the context. Here it stays, to be counted as a leak. */
static int release(int gpu)
{
    if (machine.gpus[gpu].retains == 0)
        return misuse(FAKE_WRONG_CONTEXT, "the context is not retained");
    --machine.gpus[gpu].retains;
    return 0;
}

static int push(CUcontext context)
{
    const fake_gpu *gpu = (const fake_gpu *)context;
    if (machine.binding_fails)
        return FAKE_UNKNOWN;
    return gpu && gpu->retains ? context_push((int)(gpu - machine.gpus))
                               : misuse(FAKE_WRONG_CONTEXT, "the context is not retained");
}

static int pop(CUcontext *context)
{
    int gpu = FAKE_NO_GPU;
    const int result = context_pop(&gpu);
    return result ? result : give_context(context, gpu);
}

static int find_entry(CUfunction *function, CUmodule module, const char *symbol)
{
    const fake_object *found = object_find(FAKE_MODULE, module);
    if (!found)
        return FAKE_INVALID_HANDLE;
    return cubin_has_entry(found->image, symbol) ? function_find(function, module, symbol)
                                                 : FAKE_NOT_FOUND;
}

static int find_parameter(CUfunction function, size_t index, size_t *offset, size_t *size)
{
    const fake_object *found = object_find(FAKE_FUNCTION, function);
    if (!found)
        return FAKE_INVALID_HANDLE;
    return cubin_parameter(found->image, found->symbol, index, offset, size) ? 0
                                                                             : FAKE_INVALID_VALUE;
}

/* compute-sanitizer would report a question that the driver refuses. */
static int ask_parameter(CUfunction function, size_t index, size_t *offset, size_t *size)
{
    const int result = find_parameter(function, index, offset, size);
    return result ? misuse(result, "the kernel has no such parameter") : 0;
}

static int check_launch(CUfunction function, void **extra)
{
    size_t expected = 0, offset, size;
    for (size_t i = 0; find_parameter(function, i, &offset, &size) == 0; ++i)
        expected = offset + size;
    if (extra && (extra[0] != CU_LAUNCH_PARAM_BUFFER_POINTER ||
                  extra[2] != CU_LAUNCH_PARAM_BUFFER_SIZE || extra[4] != CU_LAUNCH_PARAM_END))
        return misuse(FAKE_INVALID_VALUE, "the argument list is malformed");
    if ((extra ? *(const size_t *)extra[3] : 0) != expected)
        return misuse(FAKE_INVALID_VALUE, "the arguments are not the size that the kernel takes");
    return 0;
}

static int version(void)
{
    return machine.version ? machine.version : CUDA_VERSION;
}

static int launch(CUfunction function, unsigned groups, unsigned size, unsigned shared,
                  CUstream stream, void **extra)
{
    int gpu = !stream && machine.has_null_stream ? fake_current() : object_gpu(stream);
    if (gpu == FAKE_NO_GPU)
        return misuse(FAKE_INVALID_HANDLE, "the stream is not alive");
    if (gpu != fake_current() && version() < 13000)
        return misuse(FAKE_WRONG_CONTEXT, "the stream's context is not current");
    if (gpu != fake_current() && machine.launch_needs_context)
        return fake_current() == FAKE_NO_GPU ? FAKE_WRONG_CONTEXT : FAKE_INVALID_HANDLE;

    (void)context_push(gpu);
    int result = need_gpu();
    result = result ? result : check_launch(function, extra);
    result = result ? result : function_launch(function, groups, size, shared, stream, extra);
    (void)context_pop(&gpu);
    return result;
}

/* The header has its own names for the parameters. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
CUresult cuGetErrorName(CUresult result, const char **text)
{
    *text = result_name(result);
    return 0;
}

CUresult cuGetErrorString(CUresult result, const char **text)
{
    return cuGetErrorName(result, text);
}

/* The real NVRTC asks whatever driver it finds for this. */
CUresult cuGetExportTable(const void **table, const CUuuid *name)
{
    (void)name;
    *table = NULL;
    return CUDA_ERROR_NOT_SUPPORTED;
}

CUresult cuInit(unsigned flags)
{
    ANY(flags ? FAKE_INVALID_VALUE : initialise());
}

CUresult cuDriverGetVersion(int *found)
{
    ANY(give(found, version()));
}

CUresult cuDeviceGetCount(int *count)
{
    ANY(give(count, machine.gpu_count));
}

CUresult cuDeviceGet(CUdevice *gpu, int index)
{
    ANY(check_gpu(*gpu = index));
}

CUresult cuDeviceGetName(char *name, int bytes, CUdevice gpu)
{
    ANY(identify(gpu, name, bytes, NULL, NULL));
}

CUresult cuDeviceGetUuid_v2(CUuuid *uuid, CUdevice gpu)
{
    ANY(identify(gpu, NULL, 0, uuid->bytes, NULL));
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice gpu)
{
    ANY(identify(gpu, NULL, 0, NULL, bytes));
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice gpu)
{
    ANY(device_attribute(value, attribute, gpu));
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice gpu)
{
    ANY(retain(context, gpu));
}

CUresult cuDevicePrimaryCtxRelease(CUdevice gpu)
{
    UNDO(release(gpu));
}

CUresult cuCtxGetCurrent(CUcontext *context)
{
    ANY(give_context(context, fake_current()));
}

CUresult cuCtxPushCurrent(CUcontext context)
{
    ANY(push(context));
}

CUresult cuCtxPopCurrent(CUcontext *context)
{
    UNDO(pop(context));
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes)
{
    BOUND(object_create(FAKE_MEMORY, bytes, address));
}

CUresult cuMemFree(CUdeviceptr address)
{
    UNDO(object_destroy(FAKE_MEMORY, pointer(address)));
}

CUresult cuMemGetInfo(size_t *available, size_t *total)
{
    BOUND(memory_query(available, total));
}

CUresult cuMemHostAlloc(void **host, size_t bytes, unsigned flags)
{
    (void)flags;
    BOUND(object_create(FAKE_PINNED, bytes, host));
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *address, void *host, unsigned flags)
{
    BOUND(flags ? FAKE_INVALID_VALUE : memory_map(address, host));
}

CUresult cuMemFreeHost(void *host)
{
    UNDO(object_destroy(FAKE_PINNED, host));
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream)
{
    BOUND(memory_copy(pointer(to), true, from, false, bytes, stream));
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    BOUND(memory_copy(to, false, pointer(from), true, bytes, stream));
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    BOUND(memory_copy(pointer(to), true, pointer(from), true, bytes, stream));
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags)
{
    BOUND(stream_make(stream, flags == CU_STREAM_NON_BLOCKING));
}

CUresult cuStreamDestroy(CUstream stream)
{
    UNDO(object_destroy(FAKE_STREAM, stream));
}

CUresult cuStreamSynchronize(CUstream stream)
{
    BOUND(object_check(FAKE_STREAM, stream));
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags)
{
    (void)flags;
    BOUND(event_follow(stream, event));
}

CUresult cuEventCreate(CUevent *event, unsigned flags)
{
    (void)flags;
    BOUND(object_create(FAKE_EVENT, 0, event));
}

CUresult cuEventDestroy(CUevent event)
{
    UNDO(object_destroy(FAKE_EVENT, event));
}

CUresult cuEventRecord(CUevent event, CUstream stream)
{
    BOUND(event_mark(event, stream));
}

CUresult cuEventSynchronize(CUevent event)
{
    BOUND(object_check(FAKE_EVENT, event));
}

CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end)
{
    BOUND(event_interval(milliseconds, start, end));
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                            CUjit_option *options, void **values)
{
    (void)count, (void)options, (void)values;
    BOUND(cubin_valid(image) ? module_load(module, image) : FAKE_INVALID_IMAGE);
}

CUresult cuModuleUnload(CUmodule module)
{
    UNDO(object_destroy(FAKE_MODULE, module));
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *symbol)
{
    BOUND(find_entry(function, module, symbol));
}

CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *size)
{
    BOUND(ask_parameter(function, index, offset, size));
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function)
{
    *value = attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? machine.max_group_size
             : attribute == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES   ? machine.static_shared_bytes
                                                                  : 0;
    BOUND(attribute == CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES ? function_private_bytes(value, function)
                                                          : object_check(FAKE_FUNCTION, function));
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value)
{
    BOUND(attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
              ? function_allow_shared(function, value)
              : misuse(FAKE_INVALID_VALUE, "the fake lacks this attribute"));
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *groups, CUfunction function, int size,
                                                     size_t shared)
{
    (void)shared;
    BOUND(function_occupancy(groups, function, size));
}

CUresult cuLaunchKernel(CUfunction function, unsigned nx, unsigned ny, unsigned nz, unsigned mx,
                        unsigned my, unsigned mz, unsigned shared, CUstream stream,
                        void **parameters, void **extra)
{
    ANY(parameters ? FAKE_INVALID_VALUE
                   : launch(function, nx * ny * nz, mx * my * mz, shared, stream, extra));
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
