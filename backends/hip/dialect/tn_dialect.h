/* The kernel dialect of the hip backend, for hipcc and hipRTC. */
#ifndef TN_DIALECT_H
#define TN_DIALECT_H

#define TN_BACKEND_HIP 1
#define TN_HAS_FP64 1

#ifdef __HIPCC_RTC__
#include <tenon/dialect/freestanding.h>
#else
#include <hip/hip_runtime.h>

#include <float.h>
#include <math.h>
#include <stdint.h>
#endif

#define TN_FN static __device__ __forceinline__ __attribute__((unused))
#define TN_GROUP_INDEX ((uint32_t)blockIdx.x)
#define TN_GROUP_COUNT ((uint32_t)gridDim.x)
#define TN_ITEM_INDEX ((uint32_t)threadIdx.x)
#define TN_ITEM_COUNT ((uint32_t)blockDim.x)
#define TN_NO_UNROLL _Pragma("unroll 1")
#define TN_WARP_SIZE ((int)warpSize) /* 32 or 64, as the target has it */
#define TN_DEVICE_FENCE() __threadfence()
#define TN_HOST_FENCE() __threadfence_system()
#define tn_barrier() __syncthreads()
#define tn_count_up(counter, last) atomicInc(counter, last)
#define tn_shuffle_down(word, distance) __shfl_down(word, distance)

#ifdef __HIP_PLATFORM_NVIDIA__
#include <tenon/dialect/cuda_atomics.h>
#else
#define TN_RELAXED_ __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT
#define TN_ATOMIC_LOAD(p) __hip_atomic_load(p, TN_RELAXED_)
#define TN_ATOMIC_ADD(p, value) __hip_atomic_fetch_add(p, value, TN_RELAXED_)
#define TN_ATOMIC_MIN(p, value) __hip_atomic_fetch_min(p, value, TN_RELAXED_)
#define TN_ATOMIC_MAX(p, value) __hip_atomic_fetch_max(p, value, TN_RELAXED_)
#define TN_ATOMIC_ADD_REAL TN_ATOMIC_ADD
#define TN_ATOMIC_CAS tn_compare_and_swap_

template <class T> TN_FN T tn_compare_and_swap_(T *p, T expected, T desired)
{
    __hip_atomic_compare_exchange_strong(p, &expected, desired, __ATOMIC_RELAXED, TN_RELAXED_);
    return expected;
}
#endif

#include <tenon/dialect/warps.h>

#endif
