/* On the NVIDIA platform HIP is a header of static functions, where the backend looks for a
 * library. This is that library: it exports each function in the backend's list, and mends three.
 */
#define hipGetDevice header_get_device
#define hipGetDeviceProperties header_get_properties
#define hipRuntimeGetVersion header_get_version
#include <hip/hip_runtime_api.h>
#undef hipGetDevice
#undef hipGetDeviceProperties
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

/* The header leaves the architecture's name empty. */
static hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device)
{
    const hipError_t result = header_get_properties(properties, device);
    (void)snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "sm_%d%d",
                   properties->major, properties->minor);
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
