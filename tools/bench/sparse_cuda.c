/* cuSPARSE as the sparse suite's baseline: its default algorithm, with its preprocessing done. */
#include "bench_cuda.h"
#include "sparse.h"

#if __has_include(<cusparse.h>)
#include <cusparse.h>
#include <dlfcn.h>
#include <string.h>

/* clang-format off */
#define FUNCTIONS(X)                                                                        \
    X(cusparseCreate) X(cusparseSetStream) X(cusparseCreateCsr) X(cusparseCreateDnVec)      \
    X(cusparseSpMV_bufferSize) X(cusparseSpMV_preprocess) X(cusparseSpMV)                   \
    X(cusparseDestroySpMat) X(cusparseDestroyDnVec)
/* clang-format on */

#define MEMBER(name) __typeof__(name) *name;

static struct {
    FUNCTIONS(MEMBER)
    MEMBER(cuStreamSynchronize)
    CUstream stream;
    cusparseHandle_t handle;
} vendor;

static struct {
    cusparseOperation_t operation;
    cudaDataType type;
    const void *one;
    cusparseSpMatDescr_t matrix;
    cusparseDnVecDescr_t x, y;
    CUdeviceptr scratch;
} prepared;

/* As long as a complex scalar, and as aligned. */
static _Alignas(16) const float narrow_one[2] = {1, 0};
static _Alignas(16) const double wide_one[2] = {1, 0}, zero[2] = {0, 0};

#define SPMV(function, last)                                                                    \
    VENDOR_OK(vendor.function(vendor.handle, prepared.operation, prepared.one, prepared.matrix, \
                              prepared.x, zero, prepared.y, prepared.type,                      \
                              CUSPARSE_SPMV_ALG_DEFAULT, last))

static void prepare(const sparse_call *call)
{
    static const cudaDataType types[] = {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F};
    const bool is_narrow = call->type == TENON_F32 || call->type == TENON_C64;
    size_t bytes = 0;
    prepared.operation =
        call->is_transposed ? CUSPARSE_OPERATION_TRANSPOSE : CUSPARSE_OPERATION_NON_TRANSPOSE;
    prepared.type = types[call->type - TENON_F32];
    prepared.one = is_narrow ? (const void *)narrow_one : wide_one;
    VENDOR_OK(vendor.cusparseCreateCsr(&prepared.matrix, call->rows, call->rows, call->entries,
                                       call->offsets, call->indices, call->values,
                                       CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                       CUSPARSE_INDEX_BASE_ZERO, prepared.type));
    VENDOR_OK(vendor.cusparseCreateDnVec(&prepared.x, call->rows, call->x, prepared.type));
    VENDOR_OK(vendor.cusparseCreateDnVec(&prepared.y, call->rows, call->y, prepared.type));
    SPMV(cusparseSpMV_bufferSize, &bytes);
    VENDOR_OK(VENDOR(cuMemAlloc)(&prepared.scratch, bytes + 1));
    SPMV(cusparseSpMV_preprocess, bench_cuda_pointer(prepared.scratch));
}

static void run(int64_t repeats)
{
    for (int64_t i = 0; i < repeats; ++i)
        SPMV(cusparseSpMV, bench_cuda_pointer(prepared.scratch));
    VENDOR_OK(vendor.cuStreamSynchronize(vendor.stream));
}

static void release(void)
{
    VENDOR_OK(vendor.cusparseDestroySpMat(prepared.matrix));
    VENDOR_OK(vendor.cusparseDestroyDnVec(prepared.x));
    VENDOR_OK(vendor.cusparseDestroyDnVec(prepared.y));
    VENDOR_OK(VENDOR(cuMemFree)(prepared.scratch));
}

static void look_up(void *library, const char *name, void *slot)
{
    void *address = dlsym(library, name);
    bench_verify(address != NULL, "cuSPARSE lacks %s", name);
    memcpy(slot, &address, sizeof address);
}

#define LOOK_UP(name) look_up(library, #name, &vendor.name);
#define LIBRARY "libcusparse.so." TN_STRING(CUSPARSE_VER_MAJOR)

const sparse_baseline *sparse_cusparse(const bench *on)
{
    static const sparse_baseline cusparse = {"cuSPARSE", true, 0.85, prepare, run, release};
    void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        library = dlopen(BENCH_CUDA_LIBRARIES "/" LIBRARY, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        bench_skip("sparse's baseline", dlerror());
        return NULL;
    }
    FUNCTIONS(LOOK_UP)
    vendor.stream = bench_cuda_stream(on);
    vendor.cuStreamSynchronize = VENDOR(cuStreamSynchronize);
    VENDOR_OK(vendor.cusparseCreate(&vendor.handle));
    VENDOR_OK(vendor.cusparseSetStream(vendor.handle, vendor.stream));
    return &cusparse;
}
#else
const sparse_baseline *sparse_cusparse(const bench *on)
{
    (void)on;
    bench_skip("sparse's baseline", "the CUDA toolkit that it was built with has no cuSPARSE");
    return NULL;
}
#endif
