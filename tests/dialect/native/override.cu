#include <tenon/kernel.h>

template <class T> __device__ T count_ones(T bits)
{
    return __popc(bits);
}

TN_KERNEL(overridden, (int64_t n, int32_t factor, TN_GLOBAL int32_t *x))
{
    for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        x[i] = factor * count_ones(x[i]);
}
