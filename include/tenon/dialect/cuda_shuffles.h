/* What kernel/cooperation.h asks of a dialect, for any that NVIDIA's compilers read. */
#ifndef TENON_DIALECT_CUDA_SHUFFLES_H
#define TENON_DIALECT_CUDA_SHUFFLES_H

#define TN_HAS_SHUFFLES 1
#define TN_SHUFFLE(lanes, word, from) __shfl_sync(lanes, word, from)
#define TN_SHUFFLE_XOR(lanes, word, bits) __shfl_xor_sync(lanes, word, bits)
#define TN_SYNC_LANES(lanes) __syncwarp(lanes)
#define TN_ASSUME(condition) __builtin_assume(condition)
#define TN_RESIDENT(size, groups) size, groups
#define TN_SIZED_HEAD(name, size, parameters) \
    extern "C" __global__ void __launch_bounds__(size) TN_PASTE(tn_kernel_, name) parameters

#endif
