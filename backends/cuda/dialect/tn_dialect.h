/* The kernel dialect of the cuda backend, for nvcc and NVRTC. */
#ifndef TN_DIALECT_H
#define TN_DIALECT_H

#define TN_BACKEND_CUDA 1
#define TN_HAS_FP64 1

#ifdef __CUDACC_RTC__
/* Only the first form is a constant that may stand in a table. */
#if __CUDACC_VER_MAJOR__ >= 13
#define INFINITY __builtin_bit_cast(float, 0x7f800000)
#define NAN __builtin_bit_cast(float, 0x7fc00000)
#else
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fc00000)
#endif
#define __builtin_offsetof(type, member) ((unsigned long)__INTADDR__(&((type *)0)->member))
#include <tenon/dialect/freestanding.h>
#else
#include <float.h>
#include <math.h>
#include <stdint.h>
#endif

#define TN_FN static __device__ __forceinline__ __attribute__((unused))
#define TN_GROUP_INDEX blockIdx.x
#define TN_GROUP_COUNT gridDim.x
#define TN_ITEM_INDEX threadIdx.x
#define TN_ITEM_COUNT blockDim.x
#define TN_NO_UNROLL _Pragma("unroll 1")
#define TN_WARP_SIZE 32
#define TN_DEVICE_FENCE() __threadfence()
#if __CUDA_ARCH__ >= 700
/* __threadfence_system() is sequentially consistent as well, which takes longer. */
#define TN_HOST_FENCE() asm volatile("fence.acq_rel.sys;" ::: "memory")
#else
#define TN_HOST_FENCE() __threadfence_system()
#endif
#define tn_barrier() __syncthreads()
#define tn_count_up(counter, last) atomicInc(counter, last)

#if __CUDA_ARCH__ >= 900
/* Does nothing outside a graph's early edges. A small grid lets the next kernel start at once. A
 * large one does not, since that kernel's waiting groups slow it down. */
TN_FN void tn_wait_for_grid(void)
{
    if (gridDim.x <= 32)
        asm volatile("griddepcontrol.launch_dependents;");
    asm volatile("griddepcontrol.wait;" ::: "memory");
}
#define tn_await_inputs() tn_wait_for_grid()
#endif

TN_FN uint32_t tn_shuffle_down(uint32_t word, int distance)
{
    /* The mask must not name lanes that a group's last warp lacks. */
    const uint32_t lanes = blockDim.x - (threadIdx.x & ~31U);
    return __shfl_down_sync(lanes >= 32 ? ~0U : (1U << lanes) - 1, word, distance);
}

#include <tenon/dialect/cuda_atomics.h>
#include <tenon/dialect/cuda_shuffles.h>
#include <tenon/dialect/warps.h>
#ifdef TN_WITH_FUNCTIONS
#include <tenon/dialect/cuda_functions.h>
#endif

#include <tenon/dialect/variants.h>

#endif
