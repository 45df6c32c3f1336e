/* On the NVIDIA platform HIP is a header of static functions, where the backend looks for a
 * library. This is that library: it exports each function in the backend's list, and mends four.
 */
#define hipGetDevice header_get_device
#define hipGetDeviceProperties header_get_properties
#define hipModuleGetFunction header_get_function
#define hipRuntimeGetVersion header_get_version
#include <hip/hip_runtime_api.h>
#undef hipGetDevice
#undef hipGetDeviceProperties
#undef hipModuleGetFunction
#undef hipRuntimeGetVersion

#include "graphs.h"

#include <stdio.h>

/* Module calls go to the Driver API, which needs a context that a new thread does not have yet. */
static hipError_t hipGetDevice(int *device)
{
    CUcontext context = NULL;
    const hipError_t result = header_get_device(device);
    (void)cuCtxGetCurrent(&context);
    return result || context ? result : hipSetDevice(*device);
}

static int shared_limit(int device)
{
    int bytes = 0;
    (void)cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
    return bytes;
}

/* As on an AMD GPU, every kernel may use all the shared memory. */
static hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module,
                                       const char *name)
{
    int device = 0, compiled = 0;
    const hipError_t result = header_get_function(function, module, name);
    if (result)
        return result;
    (void)header_get_device(&device);
    (void)cuFuncGetAttribute(&compiled, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, *function);
    return hipCUResultTohipError(cuFuncSetAttribute(*function,
                                                    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                                    shared_limit(device) - compiled));
}

/* The header leaves the architecture's name empty, and gives the limit without opting in. */
static hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device)
{
    const hipError_t result = header_get_properties(properties, device);
    (void)snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "sm_%d%d",
                   properties->major, properties->minor);
    properties->sharedMemPerBlock = (size_t)shared_limit(device);
    return result;
}

/* The header gives CUDA's version. With graphs.h, this is as able as ROCm 5.7. */
static hipError_t hipRuntimeGetVersion(int *version)
{
    *version = HIP_VERSION_MAJOR == 5 ? 50700000 : HIP_VERSION;
    return hipSuccess;
}

int hipGetStreamDeviceId(cudaStream_t stream)
{
    int device = -1;
    return cudaStreamGetDevice(stream, &device) == cudaSuccess ? device : -1;
}

#include "driver.h"

#define EXPORT(name)          \
    __asm__(".globl " #name); \
    __attribute__((used)) static __typeof__(name) *const keep_##name = name;
DRIVER_FUNCTIONS(EXPORT, EXPORT)
