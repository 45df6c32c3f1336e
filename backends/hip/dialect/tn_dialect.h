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
#include <tenon/dialect/cuda_shuffles.h>
#else
#include <tn_atomics.h>

/* A wave's threads run in step, and a shuffle takes whichever of them are active. */
#define TN_HAS_SHUFFLES 1
#define TN_SHUFFLE(lanes, word, from) ((void)(lanes), __shfl(word, from, 32))
#define TN_SHUFFLE_XOR(lanes, word, bits) ((void)(lanes), __shfl_xor(word, bits, 32))
#define TN_SYNC_LANES(lanes)                                                                 \
    (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront"), __builtin_amdgcn_wave_barrier(), \
     __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront"))
#define TN_ASSUME(condition) __builtin_assume(condition)
#define TN_SIZED_HEAD(name, size, parameters) \
    extern "C" __global__ void __launch_bounds__(size) TN_PASTE(tn_kernel_, name) parameters

/* Without a bound, a kernel is compiled for 1024 threads, which leaves each only 128 registers. */
#define TN_BOUNDED_HEAD(name, parameters) TN_SIZED_HEAD(name, 256, parameters)
#endif

#include <tenon/dialect/warps.h>

/* An AMD GPU's wide instructions take any address in a buffer, so the compiler uses them unasked.
 */
#if defined(TN_WITH_FUNCTIONS) && defined(__HIP_PLATFORM_NVIDIA__)
#include <tenon/dialect/cuda_functions.h>
#elif defined(TN_WITH_FUNCTIONS)
#include <tenon/dialect/intrinsics.h>
#endif

#include <tenon/dialect/variants.h>

#endif
