/* cuBLAS as the vec suite's baseline. */
#include "bench_cuda.h"
#include "vec.h"

#include <tenon/native.h>

/* clang-format off */
#define FUNCTIONS(X)                                                                \
    X(cuMemAlloc) X(cuMemFree) X(cuMemcpyAsync) X(cuStreamSynchronize) \
    X(cublasSdot)  X(cublasDdot)  X(cublasCdotc)  X(cublasZdotc)                    \
    X(cublasSnrm2) X(cublasDnrm2) X(cublasScnrm2) X(cublasDznrm2)                   \
    X(cublasSaxpy) X(cublasDaxpy) X(cublasCaxpy)  X(cublasZaxpy)                    \
    X(cublasSscal) X(cublasDscal) X(cublasCscal)  X(cublasZscal)
/* clang-format on */

#define DECLARE(name) __typeof__(name) *name;
#define FIND(name) vendor.name = VENDOR(name);

static struct {
    FUNCTIONS(DECLARE)
    CUstream stream;
    cublasHandle_t handle;
} vendor;

static void *allocate(size_t bytes)
{
    CUdeviceptr address = 0;
    VENDOR_OK(vendor.cuMemAlloc(&address, bytes));
    return bench_cuda_pointer(address);
}

static void release(void *memory)
{
    VENDOR_OK(vendor.cuMemFree((CUdeviceptr)memory));
}

static void wait_for_stream(void)
{
    VENDOR_OK(vendor.cuStreamSynchronize(vendor.stream));
}

static void copy(void *to, const void *from, size_t bytes)
{
    VENDOR_OK(vendor.cuMemcpyAsync((CUdeviceptr)to, (CUdeviceptr)from, bytes, vendor.stream));
    wait_for_stream();
}

#define BY_TYPE(s, d, c, z, ...)                                      \
    (call->type == TENON_F32   ? vendor.s(vendor.handle, __VA_ARGS__) \
     : call->type == TENON_F64 ? vendor.d(vendor.handle, __VA_ARGS__) \
     : call->type == TENON_C64 ? vendor.c(vendor.handle, __VA_ARGS__) \
                               : vendor.z(vendor.handle, __VA_ARGS__))

static void run(blas_call *call)
{
    const int n = call->count;
    void *x = call->x, *y = call->y, *scalar = &call->scalar;
    if (call->routine == BLAS_DOT)
        VENDOR_OK(BY_TYPE(cublasSdot, cublasDdot, cublasCdotc, cublasZdotc, n, x, 1, y, 1, scalar));
    else if (call->routine == BLAS_NORM)
        VENDOR_OK(BY_TYPE(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2, n, x, 1, scalar));
    else if (call->routine == BLAS_AXPY)
        VENDOR_OK(
            BY_TYPE(cublasSaxpy, cublasDaxpy, cublasCaxpy, cublasZaxpy, n, scalar, x, 1, y, 1));
    else
        VENDOR_OK(BY_TYPE(cublasSscal, cublasDscal, cublasCscal, cublasZscal, n, scalar, y, 1));
}

const blas *vec_cublas(const bench *on)
{
    static blas cublas = {"cuBLAS", allocate, release, copy, run, wait_for_stream, NULL};
    FUNCTIONS(FIND)
    vendor.stream = bench_cuda_stream(on);
    vendor.handle = bench_cublas(on);
    BENCH_OK(tenon_stream_adopt(on->device, vendor.stream, &cublas.stream));
    return &cublas;
}
