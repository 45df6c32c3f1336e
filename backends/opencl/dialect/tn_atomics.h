/* The atomic operations that tenon/kernel/atomics.h asks of the opencl backend. */
#ifndef TN_ATOMICS_H
#define TN_ATOMICS_H

#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable

#define TN_ATOMIC_CAS(p, expected, desired) atom_cmpxchg(p, expected, desired)
#define TN_ATOMIC_ADD(p, value) atom_add(p, value)
#define TN_ATOMIC_MIN(p, value) atom_min(p, value)
#define TN_ATOMIC_MAX(p, value) atom_max(p, value)
#define TN_ATOMIC_ADD_REAL(p, value) tn_add_real(p, value)

/* clang-format off */

/* Where the device lacks 64-bit atomics they are declared and never defined, so that only a program
 * which uses one fails to build. */
#define TN_ABSENT_(name, ...)                                                                   \
    __attribute__((overloadable)) long name(volatile __global long *, __VA_ARGS__);             \
    __attribute__((overloadable)) long name(volatile __local long *, __VA_ARGS__);              \
    __attribute__((overloadable)) ulong name(volatile __global ulong *, __VA_ARGS__);           \
    __attribute__((overloadable)) ulong name(volatile __local ulong *, __VA_ARGS__);

#pragma tenon emit ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma tenon emit else
TN_ABSENT_(atom_add, long)
TN_ABSENT_(atom_cmpxchg, long, long)
#pragma tenon emit endif

#pragma tenon emit ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#pragma tenon emit else
TN_ABSENT_(atom_min, long)
TN_ABSENT_(atom_max, long)
#pragma tenon emit endif

/* The first guess is that the element is 0, since a plain read of it would be a race. */
#define TN_ADD_BY_EXCHANGE_(space, T, Bits)                                                     \
    TN_OVERLOADED T tn_add_real(space T *p, T value)                                            \
    {                                                                                           \
        for (Bits old = 0;;) {                                                                  \
            const Bits seen = atom_cmpxchg((space Bits *)p, old, as_##Bits(as_##T(old) + value)); \
            if (seen == old)                                                                    \
                return as_##T(old);                                                             \
            old = seen;                                                                         \
        }                                                                                       \
    }

/* With a whole GPU at one element, a loop of exchanges is many times slower than the instruction. */
#define TN_ADD_BY_PTX_(T, type, in_register)                                                    \
    TN_OVERLOADED T tn_add_real(__global T *p, T value)                                         \
    {                                                                                           \
        T old;                                                                                  \
        __asm__ volatile("atom.global.add." type " %0, [%1], %2;"                               \
                         : "=" in_register(old) : "l"(p), in_register(value) : "memory");       \
        return old;                                                                             \
    }

#define TN_ADD_REAL_(T, Bits, type, in_register)      \
    TN_ADD_BY_EXCHANGE_(__local, T, Bits)             \
    _Pragma("tenon emit ifdef TN_HAS_PTX_ATOMICS")    \
    TN_ADD_BY_PTX_(T, type, in_register)              \
    _Pragma("tenon emit else")                        \
    TN_ADD_BY_EXCHANGE_(__global, T, Bits)            \
    _Pragma("tenon emit endif")

TN_ADD_REAL_(float, uint, "f32", "f")
#if TN_HAS_FP64
TN_ADD_REAL_(double, ulong, "f64", "d")
#endif

/* clang-format on */

#endif
