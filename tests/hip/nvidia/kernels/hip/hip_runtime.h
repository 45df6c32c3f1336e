/* Stands in for HIP's header in kernels, whose NVIDIA form uses textures that CUDA has dropped. All
 * else that the dialect needs is built into nvcc, except HIP's shuffle, which takes no mask. */
#ifndef TESTS_HIP_RUNTIME_H
#define TESTS_HIP_RUNTIME_H

#define __shfl_down(word, distance) __shfl_down_sync(lanes_in_warp(), word, distance)

static __device__ inline __attribute__((unused)) unsigned lanes_in_warp()
{
    const unsigned beyond = blockDim.x - threadIdx.x / 32 * 32;
    return beyond < 32 ? ~(~0U << beyond) : ~0U;
}

#endif
