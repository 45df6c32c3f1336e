/* The HIP runtime, opened at run time, and calls of it on one device. */
#ifndef HIP_DRIVER_H
#define HIP_DRIVER_H

#include <tenon/backend/library.h>
#include <tenon/backend/results.h>

#include <hip/hip_runtime_api.h>

/* OPTIONAL functions are null in runtimes that lack them. From ROCm 6 on, the header renames
 * hipGetDeviceProperties to the revision that fills its own hipDeviceProp_t. */
#define DRIVER_FUNCTIONS(REQUIRED, OPTIONAL)                     \
    REQUIRED(hipInit)                                            \
    REQUIRED(hipRuntimeGetVersion)                               \
    REQUIRED(hipGetErrorName)                                    \
    REQUIRED(hipGetLastError)                                    \
    REQUIRED(hipGetDeviceCount)                                  \
    REQUIRED(hipGetDeviceProperties)                             \
    OPTIONAL(hipDeviceGetUuid)                                   \
    REQUIRED(hipDeviceGetPCIBusId)                               \
    REQUIRED(hipGetDevice)                                       \
    REQUIRED(hipSetDevice)                                       \
    REQUIRED(hipGetStreamDeviceId)                               \
    REQUIRED(hipPointerGetAttributes)                            \
    REQUIRED(hipMemGetAddressRange)                              \
    REQUIRED(hipHostRegister)                                    \
    REQUIRED(hipHostUnregister)                                  \
    REQUIRED(hipMalloc)                                          \
    REQUIRED(hipFree)                                            \
    REQUIRED(hipMemGetInfo)                                      \
    REQUIRED(hipHostMalloc)                                      \
    REQUIRED(hipHostGetDevicePointer)                            \
    REQUIRED(hipHostFree)                                        \
    REQUIRED(hipMemcpyAsync)                                     \
    REQUIRED(hipStreamCreateWithFlags)                           \
    REQUIRED(hipStreamDestroy)                                   \
    REQUIRED(hipStreamSynchronize)                               \
    REQUIRED(hipStreamWaitEvent)                                 \
    REQUIRED(hipEventCreateWithFlags)                            \
    REQUIRED(hipEventDestroy)                                    \
    REQUIRED(hipEventRecord)                                     \
    REQUIRED(hipEventSynchronize)                                \
    REQUIRED(hipEventElapsedTime)                                \
    REQUIRED(hipModuleLoadData)                                  \
    REQUIRED(hipModuleUnload)                                    \
    REQUIRED(hipModuleGetFunction)                               \
    REQUIRED(hipFuncGetAttribute)                                \
    REQUIRED(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor) \
    REQUIRED(hipGraphCreate)                                     \
    REQUIRED(hipGraphDestroy)                                    \
    REQUIRED(hipGraphAddKernelNode)                              \
    REQUIRED(hipGraphAddMemcpyNode1D)                            \
    REQUIRED(hipGraphKernelNodeSetParams)                        \
    REQUIRED(hipGraphInstantiate)                                \
    REQUIRED(hipGraphExecKernelNodeSetParams)                    \
    REQUIRED(hipGraphExecDestroy)                                \
    REQUIRED(hipGraphLaunch)                                     \
    REQUIRED(hipModuleLaunchKernel)

typedef struct driver_table {
    DRIVER_FUNCTIONS(TENON_SYMBOL_MEMBER, TENON_SYMBOL_MEMBER)
} driver_table;

/* Valid once driver_start has succeeded. */
extern driver_table driver;

/* Opens and initialises the runtime, and counts its GPUs, as the device_count slot does. */
tenon_status driver_start(uint32_t *count);

/* The installed runtime's version, which HIP_VERSION only matches in its major part. */
tenon_status driver_version(int *version);

/* A run of calls that stops at the first failure:
 *
 *     driver_scope scope = scope_enter(index);
 *     CALL(scope, hipStreamSynchronize, stream);
 *     return scope_leave(&scope);
 */
typedef struct driver_scope {
    hipError_t result;
    int callers_device; /* to be made current again, or NO_DEVICE */
    const char *call;   /* the latest that was made */
} driver_scope;

enum {
    NO_DEVICE = -1
};

#define CALL(scope, function, ...) TENON_CALL(scope, #function, driver.function(__VA_ARGS__))

/* Makes the device of this index, unless that is NO_DEVICE, current until the scope is left. */
driver_scope scope_enter(int index);

/* Gives the thread its own device back, and reports the first failure. */
tenon_status scope_leave(driver_scope *scope);

/* The same for clean-up: a failure is only logged, so the message of an earlier one survives. */
void scope_leave_quietly(driver_scope *scope);

/* scope_enter before `release`, which no caller can repeat. So a failure to bind the device is
 * followed by a second try, and a second failure by a line in the log that names what is lost. */
driver_scope scope_enter_to_release(int index, const char *release);

/* Gives an object back to the driver. */
#define RELEASE_OBJECT(index, function, object)                            \
    do {                                                                   \
        driver_scope releasing = scope_enter_to_release(index, #function); \
        TENON_CALL(releasing, #function, driver.function(object));         \
        scope_leave_quietly(&releasing);                                   \
    } while (0)

#endif
