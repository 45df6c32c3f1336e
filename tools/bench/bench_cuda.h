/* NVIDIA's own libraries, for baselines. They are opened at run time, so tenon-bench starts
 * anywhere. Files named *cuda.c are compiled only with the toolkit, and BENCH_CUDA is then defined.
 */
#ifndef BENCH_BENCH_CUDA_H
#define BENCH_BENCH_CUDA_H

#include "bench.h"

#include <cublas_v2.h>
#include <cuda.h>
#include <nvrtc.h>

/* A function of the driver, cuBLAS or NVRTC, with the type and revision that its header gives it.
 * The lookup is slow: keep the pointer, and look nothing up in a timed loop. */
#define VENDOR(function) ((__typeof__(function) *)bench_cuda_function(TN_STRING(function)))

void (*bench_cuda_function(const char *name))(void);

/* All three libraries give 0 for success. */
#define VENDOR_OK(call)                                        \
    do {                                                       \
        const int result_ = (int)(call);                       \
        if (__builtin_expect(result_ != 0, 0))                 \
            bench_verify(false, "%s gave %d", #call, result_); \
    } while (0)

/* Makes the device's primary context current, and gives the baselines' own stream. */
CUstream bench_cuda_stream(const bench *on);

/* A cuBLAS handle on that stream. */
cublasHandle_t bench_cublas(const bench *on);

/* Compiles CUDA C++ with NVRTC, and gives one of its extern "C" kernels. */
CUfunction bench_cuda_kernel(const bench *on, const char *source, const char *name);

/* Device memory of the baseline's own, with the contents of `buffer`. Free it with cuMemFree. */
CUdeviceptr bench_cuda_clone(const bench *on, tenon_buffer buffer);

/* A device address as cuBLAS takes it. */
static inline void *bench_cuda_pointer(CUdeviceptr address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
