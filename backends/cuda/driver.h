/* The CUDA driver, opened at run time, and calls of it inside a context. */
#ifndef CUDA_DRIVER_H
#define CUDA_DRIVER_H

#include <tenon/backend/library.h>
#include <tenon/backend/results.h>

#include <cuda.h>

#if CUDA_VERSION < 12030
#define CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC 1
#define CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC 1
typedef struct CUgraphEdgeData {
    unsigned char from_port, to_port, type, reserved[5];
} CUgraphEdgeData;
CUresult cuGraphAddDependencies_v2(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                   const CUgraphEdgeData *edges, size_t count);
#endif
#if CUDA_VERSION < 12040
CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *size);
#endif

/* OPTIONAL functions are null in drivers that lack them. ORIGINAL ones are bound to their first
 * revision, because the header's choice has the same signature but needs a later driver. */
#define DRIVER_FUNCTIONS(REQUIRED, OPTIONAL, ORIGINAL)    \
    REQUIRED(cuInit)                                      \
    REQUIRED(cuDriverGetVersion)                          \
    REQUIRED(cuGetErrorName)                              \
    REQUIRED(cuGetErrorString)                            \
    REQUIRED(cuDeviceGetCount)                            \
    REQUIRED(cuDeviceGet)                                 \
    REQUIRED(cuDeviceGetName)                             \
    REQUIRED(cuDeviceGetUuid_v2)                          \
    REQUIRED(cuDeviceGetAttribute)                        \
    REQUIRED(cuDeviceTotalMem)                            \
    REQUIRED(cuDevicePrimaryCtxRetain)                    \
    REQUIRED(cuDevicePrimaryCtxRelease)                   \
    REQUIRED(cuCtxGetCurrent)                             \
    REQUIRED(cuCtxPushCurrent)                            \
    REQUIRED(cuCtxPopCurrent)                             \
    REQUIRED(cuCtxGetDevice)                              \
    REQUIRED(cuStreamGetCtx)                              \
    REQUIRED(cuPointerGetAttributes)                      \
    REQUIRED(cuMemHostRegister)                           \
    REQUIRED(cuMemHostUnregister)                         \
    REQUIRED(cuMemAlloc)                                  \
    REQUIRED(cuMemFree)                                   \
    REQUIRED(cuMemGetInfo)                                \
    REQUIRED(cuMemHostAlloc)                              \
    REQUIRED(cuMemHostGetDevicePointer)                   \
    REQUIRED(cuMemFreeHost)                               \
    REQUIRED(cuMemcpyHtoDAsync)                           \
    REQUIRED(cuMemcpyDtoHAsync)                           \
    REQUIRED(cuMemcpyDtoDAsync)                           \
    REQUIRED(cuStreamCreate)                              \
    REQUIRED(cuStreamDestroy)                             \
    REQUIRED(cuStreamSynchronize)                         \
    REQUIRED(cuStreamWaitEvent)                           \
    REQUIRED(cuEventCreate)                               \
    REQUIRED(cuEventDestroy)                              \
    REQUIRED(cuEventRecord)                               \
    REQUIRED(cuEventSynchronize)                          \
    ORIGINAL(cuEventElapsedTime)                          \
    REQUIRED(cuModuleLoadDataEx)                          \
    REQUIRED(cuModuleUnload)                              \
    REQUIRED(cuModuleGetFunction)                         \
    REQUIRED(cuFuncGetAttribute)                          \
    REQUIRED(cuFuncSetAttribute)                          \
    OPTIONAL(cuFuncGetParamInfo)                          \
    REQUIRED(cuOccupancyMaxActiveBlocksPerMultiprocessor) \
    REQUIRED(cuGraphCreate)                               \
    REQUIRED(cuGraphDestroy)                              \
    REQUIRED(cuGraphAddKernelNode)                        \
    REQUIRED(cuGraphAddMemcpyNode)                        \
    OPTIONAL(cuGraphAddDependencies_v2)                   \
    REQUIRED(cuGraphInstantiateWithFlags)                 \
    REQUIRED(cuGraphExecKernelNodeSetParams)              \
    REQUIRED(cuGraphExecDestroy)                          \
    REQUIRED(cuGraphLaunch)                               \
    REQUIRED(cuLaunchKernel)

typedef struct driver_table {
    DRIVER_FUNCTIONS(TENON_SYMBOL_MEMBER, TENON_SYMBOL_MEMBER, TENON_SYMBOL_MEMBER)
} driver_table;

/* Valid once driver_start has succeeded. */
extern driver_table driver;

/* Opens and initialises the driver, and counts its GPUs, as the device_count slot does. */
tenon_status driver_start(uint32_t *count);

/* Sets the message for a failed call, and gives the status that stands for its result. */
tenon_status driver_fail(const char *call, CUresult result);

/* A run of driver calls that stops at the first failure:
 *
 *     driver_scope scope = scope_enter(context);
 *     CALL(scope, cuStreamSynchronize, stream);
 *     return scope_leave(&scope);
 *
 * Calls that need no context start from {0}. */
typedef struct driver_scope {
    CUresult result;
    bool pushed;
    const char *call; /* the latest that was made */
} driver_scope;

#define CALL(scope, function, ...) TENON_CALL(scope, #function, driver.function(__VA_ARGS__))

/* Makes `context` current on this thread until the scope is left. */
static inline driver_scope scope_enter(CUcontext context)
{
    driver_scope scope = {0};
    CUcontext current = NULL;
    CALL(scope, cuCtxGetCurrent, &current);
    if (current != context) {
        CALL(scope, cuCtxPushCurrent, context);
        scope.pushed = scope.result == CUDA_SUCCESS;
    }
    return scope;
}

static inline void scope_restore(driver_scope *scope)
{
    if (!scope->pushed)
        return;
    driver_scope pop = {0};
    CUcontext ours;
    CALL(pop, cuCtxPopCurrent, &ours);
    if (!scope->result)
        *scope = pop;
}

/* Gives the thread its own context back, and reports the first failure. */
static inline tenon_status scope_leave(driver_scope *scope)
{
    scope_restore(scope);
    return scope->result ? driver_fail(scope->call, scope->result) : TENON_OK;
}

/* The same for clean-up: a failure is only logged, so the message of an earlier one survives. */
void scope_leave_quietly(driver_scope *scope);

/* scope_enter before `release`, which no caller can repeat. So a failure to bind the context is
 * followed by a second try, and a second failure by a line in the log that names what is lost. */
driver_scope scope_enter_to_release(CUcontext context, const char *release);

/* Gives an object back to the driver. */
#define RELEASE_OBJECT(context, function, object)                            \
    do {                                                                     \
        driver_scope releasing = scope_enter_to_release(context, #function); \
        TENON_CALL(releasing, #function, driver.function(object));           \
        scope_leave_quietly(&releasing);                                     \
    } while (0)

#endif
