/* The fake libamdhip64. Where CUDA has a stack of contexts, HIP has one current device, at first 0.
 */
#include "model.h"

#include <stdio.h>
#include <string.h>

#pragma GCC visibility push(default)
#include <hip/hip_runtime_api.h>
#pragma GCC visibility pop

const char vendor_gpus_variable[] = "FAKE_HIP_GPUS";
const char vendor_init_variable[] = "FAKE_HIP_INIT";
const char vendor_default_gpus[] = "gfx90a:sramecc+:xnack-";

static int make_current(int gpu)
{
    if (check_gpu(gpu) == 0)
        fake_set_current(gpu);
    return check_gpu(gpu);
}

static int give_current(int *gpu)
{
    if (fake_current() == FAKE_NO_GPU)
        fake_set_current(0);
    return give(gpu, fake_current());
}

static int give_properties(hipDeviceProp_t *properties, int gpu)
{
    *properties = (hipDeviceProp_t){.totalGlobalMem = machine.gpus[gpu].memory_bytes,
                                    .sharedMemPerBlock = FAKE_SHARED_BYTES,
                                    .multiProcessorCount = FAKE_MULTIPROCESSORS,
                                    .maxGridSize = {INT32_MAX}};
    describe(gpu, properties->name, sizeof properties->name, NULL);
    (void)snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s",
                   machine.gpus[gpu].arch);
    return 0;
}

/* No kernel has to opt in to shared memory. */
static int find_entry(hipFunction_t *function, hipModule_t module, const char *symbol)
{
    const int result = function_find(function, module, symbol);
    return result
               ? result
               : function_allow_shared(*function, FAKE_SHARED_BYTES - machine.static_shared_bytes);
}

static int check_launch(uint64_t threads, void **extra)
{
    if (threads > UINT32_MAX)
        return misuse(FAKE_INVALID_VALUE, "the threads do not fit 32 bits");
    if (extra && (extra[0] != HIP_LAUNCH_PARAM_BUFFER_POINTER ||
                  extra[2] != HIP_LAUNCH_PARAM_BUFFER_SIZE || extra[4] != HIP_LAUNCH_PARAM_END))
        return misuse(FAKE_INVALID_VALUE, "the argument list is malformed");
    return 0;
}

/* The header has its own names for the parameters. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
const char *hipGetErrorName(hipError_t result)
{
    return result_name(result);
}

hipError_t hipGetLastError(void)
{
    return hipSuccess;
}

hipError_t hipInit(unsigned flags)
{
    ANY(flags ? FAKE_INVALID_VALUE : initialise());
}

hipError_t hipRuntimeGetVersion(int *version)
{
    ANY(give(version, machine.version ? machine.version : HIP_VERSION));
}

hipError_t hipGetDeviceCount(int *count)
{
    ANY(give(count, machine.gpu_count));
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int gpu)
{
    ANY(check_gpu(gpu) ? FAKE_INVALID_DEVICE : give_properties(properties, gpu));
}

hipError_t hipDeviceGetUuid(hipUUID *uuid, hipDevice_t gpu)
{
    describe(machine.are_partitions ? -machine.hidden_gpus : gpu, NULL, 0, uuid->bytes);
    if (machine.lack_unique_ids)
        *uuid = (hipUUID){"XX"};
    ANY(check_gpu(gpu));
}

hipError_t hipDeviceGetPCIBusId(char *address, int bytes, int gpu)
{
    const unsigned place = (unsigned)(machine.hidden_gpus + gpu);
    (void)snprintf(address, (size_t)bytes, "0000:%02x:00.%x",
                   machine.are_partitions ? 3 : 3 + place, machine.are_partitions ? place : 0);
    ANY(check_gpu(gpu));
}

hipError_t hipGetDevice(int *gpu)
{
    ANY(give_current(gpu));
}

hipError_t hipSetDevice(int gpu)
{
    ANY(machine.binding_fails ? FAKE_UNKNOWN : make_current(gpu));
}

hipError_t hipMalloc(void **address, size_t bytes)
{
    BOUND(object_create(FAKE_MEMORY, bytes, address));
}

hipError_t hipFree(void *address)
{
    UNDO(object_destroy(FAKE_MEMORY, address));
}

hipError_t hipMemGetInfo(size_t *available, size_t *total)
{
    BOUND(memory_query(available, total));
}

hipError_t hipHostMalloc(void **host, size_t bytes, unsigned flags)
{
    BOUND(flags & hipHostMallocCoherent
              ? object_create(FAKE_PINNED, bytes, host)
              : misuse(FAKE_INVALID_VALUE, "the host could not poll this memory"));
}

hipError_t hipHostGetDevicePointer(void **address, void *host, unsigned flags)
{
    BOUND(flags ? FAKE_INVALID_VALUE : memory_map(address, host));
}

hipError_t hipHostFree(void *host)
{
    UNDO(object_destroy(FAKE_PINNED, host));
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream)
{
    BOUND(memory_copy(to, kind != hipMemcpyDeviceToHost, from, kind != hipMemcpyHostToDevice, bytes,
                      stream));
}

hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags)
{
    BOUND(stream_make(stream, flags == hipStreamNonBlocking));
}

hipError_t hipStreamDestroy(hipStream_t stream)
{
    UNDO(object_destroy(FAKE_STREAM, stream));
}

hipError_t hipStreamSynchronize(hipStream_t stream)
{
    BOUND(object_check(FAKE_STREAM, stream));
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags)
{
    BOUND(flags ? FAKE_INVALID_VALUE : event_follow(stream, event));
}

hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags)
{
    (void)flags;
    BOUND(object_create(FAKE_EVENT, 0, event));
}

hipError_t hipEventDestroy(hipEvent_t event)
{
    UNDO(object_destroy(FAKE_EVENT, event));
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream)
{
    BOUND(event_mark(event, stream));
}

hipError_t hipEventSynchronize(hipEvent_t event)
{
    BOUND(object_check(FAKE_EVENT, event));
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t end)
{
    BOUND(event_interval(milliseconds, start, end));
}

hipError_t hipModuleLoadData(hipModule_t *module, const void *image)
{
    BOUND(strncmp(image, "\177ELF", 4) ? FAKE_INVALID_IMAGE : module_load(module, image));
}

hipError_t hipModuleUnload(hipModule_t module)
{
    UNDO(object_destroy(FAKE_MODULE, module));
}

hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *symbol)
{
    BOUND(object_check(FAKE_MODULE, module) ? FAKE_INVALID_HANDLE
                                            : find_entry(function, module, symbol));
}

hipError_t hipFuncGetAttribute(int *value, hipFunction_attribute attribute, hipFunction_t function)
{
    *value = attribute == HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? machine.max_group_size
             : attribute == HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES   ? machine.static_shared_bytes
                                                                   : 0;
    BOUND(object_check(FAKE_FUNCTION, function));
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *groups, hipFunction_t function,
                                                              int size, size_t shared)
{
    (void)shared;
    BOUND(function_occupancy(groups, function, size));
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned nx, unsigned ny, unsigned nz,
                                 unsigned mx, unsigned my, unsigned mz, unsigned shared,
                                 hipStream_t stream, void **parameters, void **extra)
{
    BOUND(parameters || check_launch((uint64_t)nx * mx, extra)
              ? FAKE_INVALID_VALUE
              : function_launch(function, nx * ny * nz, mx * my * mz, shared, stream, extra));
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
