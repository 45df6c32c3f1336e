/* A launch beside bare OpenCL calls, and axpy beside the cuda backend on the same GPU. */
#include "axpy.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <dlfcn.h>
#include <string.h>

BENCH_SOURCE(opencl_source, "axpy.cl");

#define LOADER(function) ((__typeof__(function) *)loader_function(#function))
#define CL_OK(call)                                    \
    do {                                               \
        if (__builtin_expect((call) != CL_SUCCESS, 0)) \
            bench_verify(false, "%s failed", #call);   \
    } while (0)

enum {
    MOST = 32
};

typedef struct bare_work {
    axpy_work work;
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem x, y;
    __typeof__(clSetKernelArg) *set;
    __typeof__(clEnqueueNDRangeKernel) *enqueue;
    __typeof__(clFinish) *finish;
} bare_work;

static void (*loader_function(const char *name))(void)
{
    void (*function)(void) = NULL;
    void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    void *address = library ? dlsym(library, name) : NULL;
    bench_verify(address != NULL, "a baseline needs %s", name);
    memcpy(&function, &address, sizeof address);
    return function;
}

static cl_device_id find_device(const char *wanted)
{
    cl_platform_id platforms[MOST];
    cl_uint platform_count = 0;
    CL_OK(LOADER(clGetPlatformIDs)(MOST, platforms, &platform_count));
    for (cl_uint p = 0; p < platform_count && p < MOST; ++p) {
        cl_device_id devices[MOST];
        cl_uint count = 0;
        (void)LOADER(clGetDeviceIDs)(platforms[p], CL_DEVICE_TYPE_ALL, MOST, devices, &count);
        for (cl_uint d = 0; d < count && d < MOST; ++d) {
            char name[256] = "";
            CL_OK(LOADER(clGetDeviceInfo)(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL));
            if (strstr(wanted, name))
                return devices[d];
        }
    }
    bench_verify(false, "OpenCL lists no device named %s", wanted);
    return NULL;
}

static void run_bare(void *context, int64_t repeats)
{
    bare_work *self = context;
    const cl_long n = 1;
    const cl_double a = AXPY_FACTOR;
    const size_t one = 1;
    for (int64_t i = 0; i < repeats; ++i) {
        CL_OK(self->set(self->kernel, 0, sizeof n, &n));
        CL_OK(self->set(self->kernel, 1, sizeof a, &a));
        CL_OK(self->set(self->kernel, 2, sizeof(cl_mem), &self->x));
        CL_OK(self->set(self->kernel, 3, sizeof(cl_mem), &self->y));
        CL_OK(self->enqueue(self->queue, self->kernel, 1, NULL, &one, &one, 0, NULL, NULL));
    }
    CL_OK(self->finish(self->queue));
    self->work.baseline_runs += repeats;
}

static void beside_bare_calls(const bench *on)
{
    bare_work self = {.work = axpy_begin(on, 1),
                      .set = LOADER(clSetKernelArg),
                      .enqueue = LOADER(clEnqueueNDRangeKernel),
                      .finish = LOADER(clFinish)};
    double x = bench_random(AXPY_SEED_X, 0);
    double y = bench_random(AXPY_SEED_Y, 0);
    const char *source = opencl_source;
    cl_device_id device = find_device(on->info->name);
    cl_context context = LOADER(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    cl_program program = LOADER(clCreateProgramWithSource)(context, 1, &source, NULL, NULL);
    CL_OK(LOADER(clBuildProgram)(program, 1, &device, "", NULL, NULL));
    self.queue = LOADER(clCreateCommandQueue)(context, device, 0, NULL);
    self.kernel = LOADER(clCreateKernel)(program, "axpy", NULL);
    self.x = LOADER(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, sizeof x, &x, NULL);
    self.y = LOADER(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, sizeof y, &y, NULL);

    bench_row row = axpy_launch_row(&self.work);
    row.baseline = (bench_side){.name = "clSetKernelArg, clEnqueueNDRangeKernel", .run = run_bare};
    row.target = 1 / 1.05;
    bench_measure(&row);
    CL_OK(LOADER(clEnqueueReadBuffer)(self.queue, self.y, CL_TRUE, 0, sizeof y, &y, 0, NULL, NULL));
    axpy_verify(y, 0, self.work.baseline_runs);
    CL_OK(LOADER(clReleaseMemObject)(self.x));
    CL_OK(LOADER(clReleaseMemObject)(self.y));
    CL_OK(LOADER(clReleaseKernel)(self.kernel));
    CL_OK(LOADER(clReleaseProgram)(program));
    CL_OK(LOADER(clReleaseCommandQueue)(self.queue));
    CL_OK(LOADER(clReleaseContext)(context));
    axpy_end(&self.work);
}

static void run_second(void *pair, int64_t repeats)
{
    axpy_run((axpy_work *)pair + 1, repeats);
}

static void beside_cuda_backend(const bench *on, int64_t n)
{
    bench cuda = {0};
    axpy_work pair[2] = {axpy_begin(on, n)};
    bench_row row = axpy_bandwidth_row(pair);
    if (on->info->kind == TENON_DEVICE_GPU && tenon_device_open("cuda", &cuda.device) == TENON_OK) {
        cuda.stream = tenon_device_stream(cuda.device);
        cuda.info = tenon_device_describe(cuda.device);
    }
    if (cuda.info && strstr(on->info->name, cuda.info->name)) {
        pair[1] = axpy_begin(&cuda, n);
        row.baseline = (bench_side){.name = "the cuda backend", .run = run_second};
        row.target = 0.95;
    }
    bench_measure(&row);
    axpy_end(&pair[0]);
    if (row.baseline.run)
        axpy_end(&pair[1]);
    BENCH_OK(tenon_device_close(cuda.device));
}

void axpy_beside_opencl(const bench *on, int64_t n)
{
    if (n == 1)
        beside_bare_calls(on);
    else
        beside_cuda_backend(on, n);
}
