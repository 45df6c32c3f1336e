#include "ordinary.h"

__global__ void which(int *build)
{
    *build = BUILD;
}

int which_build(void)
{
    int *on_device = nullptr;
    int build = 0;
    if (cudaMalloc(&on_device, sizeof build) != cudaSuccess)
        return 0;
    which<<<1, 1>>>(on_device);
    if (cudaGetLastError() == cudaSuccess)
        cudaMemcpy(&build, on_device, sizeof build, cudaMemcpyDeviceToHost);
    cudaFree(on_device);
    return build;
}
