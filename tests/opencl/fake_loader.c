#include "fake_loader.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>

/* NOLINTBEGIN(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

fake_loader fake;

struct _cl_device_id {
    const char *name, *version, *language, *extensions;
    cl_device_type type;
};

static struct _cl_platform_id {
    const char *name;
    cl_uint count;
    struct _cl_device_id devices[2];
} platforms[] = {
    {"Zeta",
     2,
     {{"processor", "OpenCL 3.0 z", "OpenCL C 1.2 z", "cl_khr_fp64", CL_DEVICE_TYPE_CPU},
      {"ancient", "OpenCL 1.1 z", "OpenCL C 1.1 z", "", CL_DEVICE_TYPE_GPU}}},
    {"Empty", 0, {{0}}},
    {"Beta", 1, {{"single", "OpenCL 1.2 b", "OpenCL C 1.2 b", "cl_khr_fp16", CL_DEVICE_TYPE_GPU}}},
    {"Alpha", 1, {{"modern", "OpenCL 2.1 a", "OpenCL C 2.0 a", "cl_khr_fp64", CL_DEVICE_TYPE_GPU}}},
};

static cl_int begin(const char *function)
{
    const bool due = fake.calls_until_failure > 0 && --fake.calls_until_failure == 0;
    return due || (fake.failing && strcmp(fake.failing, function) == 0) ? fake.failure : CL_SUCCESS;
}

static cl_int answer(const char *function, const void *value, size_t size, size_t room, void *to,
                     size_t *needed)
{
    if (needed)
        *needed = size;
    if (to)
        memcpy(to, value, size < room ? size : room);
    return begin(function);
}

#define ANSWER_TEXT(text) answer(__func__, text, strlen(text) + 1, room, to, needed)
#define ANSWER_NUMBER(number) answer(__func__, &(uint64_t){number}, 8, room, to, needed)
#define ANSWERING size_t room, void *to, size_t *needed
#define WAITING cl_uint count, const cl_event *events, cl_event *event

static void *make(const char *function, const void *contents, size_t size, cl_int *result)
{
    *result = begin(function);
    if (*result)
        return NULL;
    ++fake.live_objects;
    void *object = calloc(1, size);
    return object && contents ? memcpy(object, contents, size) : object;
}

#define RELEASE(function, type)  \
    cl_int function(type object) \
    {                            \
        --fake.live_objects;     \
        free(object);            \
        return CL_SUCCESS;       \
    }

#define PLAIN(function, ...)     \
    cl_int function(__VA_ARGS__) \
    {                            \
        return begin(__func__);  \
    }

/* clang-format off */
RELEASE(clReleaseContext, cl_context)
RELEASE(clReleaseCommandQueue, cl_command_queue)
RELEASE(clReleaseProgram, cl_program)
RELEASE(clReleaseKernel, cl_kernel)
PLAIN(clFlush, cl_command_queue queue)
PLAIN(clFinish, cl_command_queue queue)
PLAIN(clRetainEvent, cl_event event)
PLAIN(clReleaseEvent, cl_event event)
PLAIN(clWaitForEvents, cl_uint count, const cl_event *events)
PLAIN(clGetEventProfilingInfo, cl_event event, cl_profiling_info what, ANSWERING)
PLAIN(clEnqueueBarrierWithWaitList, cl_command_queue queue, WAITING)
PLAIN(clEnqueueWriteBuffer, cl_command_queue queue, cl_mem to, cl_bool blocks, size_t offset,
      size_t size, const void *from, WAITING)
PLAIN(clEnqueueReadBuffer, cl_command_queue queue, cl_mem from, cl_bool blocks, size_t offset,
      size_t size, void *to, WAITING)
PLAIN(clEnqueueCopyBuffer, cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
      size_t to_offset, size_t size, WAITING)
PLAIN(clEnqueueNDRangeKernel, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
      const size_t *offset, const size_t *threads, const size_t *group, WAITING)
/* clang-format on */

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *to, cl_uint *count)
{
    if (count)
        *count = (cl_uint)fake.platform_count;
    for (cl_uint i = 0; i < room; ++i)
        to[i] = &platforms[i];
    return fake.platform_count ? begin(__func__) : CL_PLATFORM_NOT_FOUND_KHR;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, ANSWERING)
{
    return ANSWER_TEXT(platform->name);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *to,
                      cl_uint *count)
{
    if (count)
        *count = platform->count;
    for (cl_uint i = 0; i < room; ++i)
        to[i] = &platform->devices[i];
    return platform->count ? begin(__func__) : CL_DEVICE_NOT_FOUND;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, ANSWERING)
{
    const char *text = what == CL_DEVICE_NAME               ? device->name
                       : what == CL_DEVICE_VERSION          ? device->version
                       : what == CL_DEVICE_OPENCL_C_VERSION ? device->language
                       : what == CL_DEVICE_EXTENSIONS       ? device->extensions
                                                            : NULL;
    if (text)
        return ANSWER_TEXT(text);
    return ANSWER_NUMBER(what == CL_DEVICE_TYPE              ? device->type
                         : what == CL_DEVICE_GLOBAL_MEM_SIZE ? 1 << 30
                                                             : 1024);
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                           const cl_device_id *devices,
                           void (*notify)(const char *, const void *, size_t, void *), void *user,
                           cl_int *result)
{
    return make(__func__, NULL, 1, result);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *result)
{
    return make(__func__, NULL, 1, result);
}

/* Every buffer has the same handle, as if each reused the address of one just released. */
cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *result)
{
    *result = begin(__func__);
    fake.live_objects += !*result;
    return *result ? NULL : (cl_mem)(void *)&fake;
}

/* Events are not counted, so they share one handle. */
cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, WAITING)
{
    *event = (cl_event)&fake;
    return begin(__func__);
}

cl_int clReleaseMemObject(cl_mem buffer)
{
    --fake.live_objects;
    return CL_SUCCESS;
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                         size_t offset, size_t size, WAITING, cl_int *result)
{
    return make(__func__, NULL, size, result);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void *mapping, WAITING)
{
    free(mapping);
    return clReleaseMemObject(buffer);
}

/* A program is its text, and a kernel is the number of its arguments. */
cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *result)
{
    return make(__func__, *texts, strlen(*texts) + 1, result);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void (*notify)(cl_program, void *), void *user)
{
    ++fake.builds;
    (void)snprintf(fake.options, sizeof fake.options, "%s", options);
    return begin(__func__);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info what,
                             ANSWERING)
{
    return ANSWER_TEXT("user.c:3: error: the compiler's own words");
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *result)
{
    cl_uint arguments = 1;
    for (const char *at = strstr((const char *)program, name); at && *at != '{'; ++at)
        arguments += *at == ',';
    return make(__func__, &arguments, sizeof arguments, result);
}

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info what, ANSWERING)
{
    return answer(__func__, kernel, sizeof(cl_uint), room, to, needed);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, ANSWERING)
{
    return ANSWER_NUMBER(64);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    ++fake.arguments_set;
    return begin(__func__);
}

/* The backend requires these, but uses them only on an application's objects. This loader has none.
 */
#define REFUSING(function, ...)  \
    cl_int function(__VA_ARGS__) \
    {                            \
        return CL_INVALID_VALUE; \
    }

REFUSING(clRetainContext, cl_context context)
REFUSING(clRetainCommandQueue, cl_command_queue queue)
REFUSING(clRetainMemObject, cl_mem buffer)
REFUSING(clGetCommandQueueInfo, cl_command_queue queue, cl_command_queue_info what, ANSWERING)
REFUSING(clGetMemObjectInfo, cl_mem buffer, cl_mem_info what, ANSWERING)
REFUSING(clEnqueueMigrateMemObjects, cl_command_queue queue, cl_uint buffer_count,
         const cl_mem *buffers, cl_mem_migration_flags flags, WAITING)

/* NOLINTEND(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */
