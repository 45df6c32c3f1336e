#include "bench_cuda.h"
#include "compile.h"

BENCH_SOURCE(plain_axpy_source, "axpy.cu");

void compile_with_nvrtc(void *on, int64_t repeats)
{
    for (; repeats > 0; --repeats) {
        CUmodule module = NULL;
        CUfunction axpy = bench_cuda_kernel(on, compile_fresh_source(plain_axpy_source), "axpy");
        VENDOR_OK(VENDOR(cuFuncGetModule)(&module, axpy));
        VENDOR_OK(VENDOR(cuModuleUnload)(module));
    }
}
