#include "bench_cuda.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_BYTES = 32 << 20
};

static void *open_library(const char *function)
{
    char name[64] = "libcuda.so.1";
    if (strncmp(function, "cublas", 6) == 0)
        snprintf(name, sizeof name, "libcublas.so.%d", CUBLAS_VER_MAJOR);
    if (strncmp(function, "nvrtc", 5) == 0)
        snprintf(name, sizeof name, "libnvrtc.so.%d", CUDA_VERSION / 1000);
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (library)
        return library;
    char path[sizeof BENCH_CUDA_LIBRARIES + sizeof name];
    snprintf(path, sizeof path, "%s/%s", BENCH_CUDA_LIBRARIES, name);
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

void (*bench_cuda_function(const char *name))(void)
{
    void (*function)(void) = NULL;
    void *library = open_library(name);
    void *address = library ? dlsym(library, name) : NULL;
    if (!address)
        bench_verify(false, "a baseline needs %s: %s", name, dlerror());
    memcpy(&function, &address, sizeof address);
    return function;
}

CUstream bench_cuda_stream(const bench *on)
{
    static CUstream stream;
    if (stream)
        return stream;
    CUdevice device = 0;
    CUcontext context = NULL;
    VENDOR_OK(VENDOR(cuDeviceGet)(&device, (int)on->info->index));
    VENDOR_OK(VENDOR(cuDevicePrimaryCtxRetain)(&context, device));
    VENDOR_OK(VENDOR(cuCtxSetCurrent)(context));
    VENDOR_OK(VENDOR(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING));
    return stream;
}

cublasHandle_t bench_cublas(const bench *on)
{
    static cublasHandle_t handle;
    if (!handle) {
        CUstream stream = bench_cuda_stream(on);
        VENDOR_OK(VENDOR(cublasCreate)(&handle));
        VENDOR_OK(VENDOR(cublasSetStream)(handle, stream));
    }
    return handle;
}

CUfunction bench_cuda_kernel(const bench *on, const char *source, const char *name)
{
    char arch[sizeof on->info->arch + 8];
    snprintf(arch, sizeof arch, "-arch=%s", on->info->arch);
    const char *options[] = {arch};
    nvrtcProgram program = NULL;
    size_t size = 0;
    (void)bench_cuda_stream(on);
    VENDOR_OK(VENDOR(nvrtcCreateProgram)(&program, source, "baseline.cu", 0, NULL, NULL));
    if (VENDOR(nvrtcCompileProgram)(program, 1, options) != NVRTC_SUCCESS) {
        VENDOR_OK(VENDOR(nvrtcGetProgramLogSize)(program, &size));
        char *log = bench_allocate(size);
        VENDOR_OK(VENDOR(nvrtcGetProgramLog)(program, log));
        bench_verify(false, "the baseline %s does not compile:\n%s", name, log);
    }
    VENDOR_OK(VENDOR(nvrtcGetCUBINSize)(program, &size));
    char *cubin = bench_allocate(size);
    CUmodule module = NULL;
    CUfunction function = NULL;
    VENDOR_OK(VENDOR(nvrtcGetCUBIN)(program, cubin));
    VENDOR_OK(VENDOR(nvrtcDestroyProgram)(&program));
    VENDOR_OK(VENDOR(cuModuleLoadData)(&module, cubin));
    VENDOR_OK(VENDOR(cuModuleGetFunction)(&function, module, name));
    free(cubin);
    return function;
}

CUdeviceptr bench_cuda_clone(const bench *on, tenon_buffer buffer)
{
    CUdeviceptr clone = 0;
    (void)bench_cuda_stream(on);
    BENCH_OK(tenon_buffer_view(buffer, TENON_U8, &buffer));
    VENDOR_OK(VENDOR(cuMemAlloc)(&clone, (size_t)buffer.count));
    void *chunk = bench_allocate(CHUNK_BYTES);
    for (int64_t first = 0; first < buffer.count; first += CHUNK_BYTES) {
        const int64_t left = buffer.count - first;
        tenon_buffer part;
        BENCH_OK(tenon_buffer_slice(buffer, first, left < CHUNK_BYTES ? left : CHUNK_BYTES, &part));
        BENCH_OK(tenon_download(on->stream, chunk, part, (size_t)part.count));
        VENDOR_OK(VENDOR(cuMemcpyHtoD)(clone + (size_t)first, chunk, (size_t)part.count));
    }
    VENDOR_OK(VENDOR(cuStreamSynchronize)(NULL));
    free(chunk);
    return clone;
}
