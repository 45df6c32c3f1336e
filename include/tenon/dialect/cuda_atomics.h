/* The atomic primitives of kernel/atomics.h for NVIDIA's C++ compilers, whose built-in functions
 * spell the 64-bit types as long long, and add and swap unsigned words only. */
#ifndef TENON_DIALECT_CUDA_ATOMICS_H
#define TENON_DIALECT_CUDA_ATOMICS_H

/* clang-format off */
template <class T> struct tn_native_;
template <> struct tn_native_<int32_t> { typedef int number; typedef unsigned word; };
template <> struct tn_native_<uint32_t> { typedef unsigned number, word; };
template <> struct tn_native_<int64_t> { typedef long long number; typedef unsigned long long word; };
template <> struct tn_native_<uint64_t> { typedef unsigned long long number, word; };
/* clang-format on */

#define TN_NATIVE_(kind, p) (typename tn_native_<TN_TYPE_OF(*(p))>::kind *)(p)
#define TN_ATOMIC_CAS(p, expected, desired) atomicCAS(TN_NATIVE_(word, p), expected, desired)
#define TN_ATOMIC_ADD(p, value) atomicAdd(TN_NATIVE_(word, p), value)
#define TN_ATOMIC_MIN(p, value) atomicMin(TN_NATIVE_(number, p), value)
#define TN_ATOMIC_MAX(p, value) atomicMax(TN_NATIVE_(number, p), value)
#define TN_ATOMIC_ADD_REAL(p, value) atomicAdd(p, value)

#endif
