/* The OpenCL ICD loader, opened at run time. */
#ifndef OPENCL_DRIVER_H
#define OPENCL_DRIVER_H

#include <tenon/backend/library.h>
#include <tenon/backend/results.h>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>

#define DRIVER_FUNCTIONS(FUNCTION)         \
    FUNCTION(clGetPlatformIDs)             \
    FUNCTION(clGetPlatformInfo)            \
    FUNCTION(clGetDeviceIDs)               \
    FUNCTION(clGetDeviceInfo)              \
    FUNCTION(clCreateContext)              \
    FUNCTION(clReleaseContext)             \
    FUNCTION(clCreateCommandQueue)         \
    FUNCTION(clReleaseCommandQueue)        \
    FUNCTION(clRetainContext)              \
    FUNCTION(clRetainCommandQueue)         \
    FUNCTION(clGetCommandQueueInfo)        \
    FUNCTION(clRetainMemObject)            \
    FUNCTION(clGetMemObjectInfo)           \
    FUNCTION(clEnqueueMigrateMemObjects)   \
    FUNCTION(clFlush)                      \
    FUNCTION(clFinish)                     \
    FUNCTION(clCreateBuffer)               \
    FUNCTION(clReleaseMemObject)           \
    FUNCTION(clEnqueueMapBuffer)           \
    FUNCTION(clEnqueueUnmapMemObject)      \
    FUNCTION(clEnqueueWriteBuffer)         \
    FUNCTION(clEnqueueReadBuffer)          \
    FUNCTION(clEnqueueCopyBuffer)          \
    FUNCTION(clEnqueueMarkerWithWaitList)  \
    FUNCTION(clEnqueueBarrierWithWaitList) \
    FUNCTION(clRetainEvent)                \
    FUNCTION(clReleaseEvent)               \
    FUNCTION(clWaitForEvents)              \
    FUNCTION(clGetEventProfilingInfo)      \
    FUNCTION(clCreateProgramWithSource)    \
    FUNCTION(clBuildProgram)               \
    FUNCTION(clGetProgramBuildInfo)        \
    FUNCTION(clReleaseProgram)             \
    FUNCTION(clCreateKernel)               \
    FUNCTION(clReleaseKernel)              \
    FUNCTION(clGetKernelInfo)              \
    FUNCTION(clGetKernelWorkGroupInfo)     \
    FUNCTION(clSetKernelArg)               \
    FUNCTION(clEnqueueNDRangeKernel)

typedef struct driver_table {
    DRIVER_FUNCTIONS(TENON_SYMBOL_MEMBER)
} driver_table;

/* Valid once driver_start has succeeded. */
extern driver_table driver;

/* Opens the loader. Its absence is TENON_ERROR_NO_DEVICE. */
tenon_status driver_start(void);

/* A run of driver calls that stops at the first failure:
 *
 *     driver_calls calls = {0};
 *     MAKE(calls, memory, clCreateBuffer, context, flags, bytes, NULL);
 *     CALL(calls, clFinish, queue);
 *     return calls_status(calls);
 */
typedef struct driver_calls {
    cl_int result;
    const char *call; /* the latest that was made */
} driver_calls;

#define CALL(calls, function, ...) TENON_CALL(calls, #function, driver.function(__VA_ARGS__))

/* For functions that return an object, and give their result through a last parameter. */
#define MAKE(calls, object, function, ...) \
    (void)((calls).result ||               \
           ((calls).call = #function, (object) = driver.function(__VA_ARGS__, &(calls).result)))

/* Sets the message for the call that failed, and gives the status that stands for its result. */
tenon_status calls_fail(driver_calls calls);

static inline tenon_status calls_status(driver_calls calls)
{
    return calls.result ? calls_fail(calls) : TENON_OK;
}

/* The same for calls that wait: whatever the driver reports there came from earlier work. */
tenon_status calls_status_after_wait(driver_calls calls);

/* For clean-up: a failure is only logged, so the message of an earlier one survives. */
#define RELEASE_OBJECT(function, ...) \
    calls_log((driver_calls){driver.function(__VA_ARGS__), #function})
void calls_log(driver_calls calls);

#endif
