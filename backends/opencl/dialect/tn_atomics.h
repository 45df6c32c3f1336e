/* The atomic operations that tenon/kernel/atomics.h asks of the opencl backend. */
#ifndef TN_ATOMICS_H
#define TN_ATOMICS_H

#define TN_ATOMIC_CAS(p, expected, desired) tn_device_cmpxchg(p, expected, desired)
#define TN_ATOMIC_ADD(p, value) tn_device_add(p, value)
#define TN_ATOMIC_MIN(p, value) tn_device_min(p, value)
#define TN_ATOMIC_MAX(p, value) tn_device_max(p, value)
#define TN_ATOMIC_ADD_REAL(p, value) tn_add_real(p, value)

/* clang-format off */

/* The built-in functions begin with atomic_ for 32 bits, and with atom_ for 64. What a device lacks
 * calls a function that is never defined, so that only a program which uses it fails to build. The
 * backend knows that function's name when it sees it in the log. */
int tn_needs_64_bit_atomics(void);
#define TN_PRESENT_(head, call) TN_OVERLOADED head { return call; }
#define TN_ABSENT_(head, call) TN_PRESENT_(head, tn_needs_64_bit_atomics())

#ifdef TN_WITH_FUNCTIONS
#define TN_ATOMIC_EXCHANGE(p, value) tn_device_xchg(p, value)
#define TN_ATOMIC_AND(p, value) tn_device_and(p, value)
#define TN_ATOMIC_OR(p, value) tn_device_or(p, value)
#define TN_ATOMIC_XOR(p, value) tn_device_xor(p, value)
#define TN_IF_ASKED_(make, prefix, space, T, name) \
    make(T tn_device_##name(space T *p, T value), prefix##name(p, value))
#else
#define TN_IF_ASKED_(make, prefix, space, T, name)
#endif

#define TN_BASE_ATOMICS_(make, prefix, space, T)                                                \
    TN_IF_ASKED_(make, prefix, space, T, xchg)                                                  \
    make(T tn_device_add(space T *p, T value), prefix##add(p, value))                           \
    make(T tn_device_cmpxchg(space T *p, T old, T value), prefix##cmpxchg(p, old, value))
#define TN_EXTENDED_ATOMICS_(make, prefix, space, T)                                            \
    TN_IF_ASKED_(make, prefix, space, T, and)                                                   \
    TN_IF_ASKED_(make, prefix, space, T, or)                                                    \
    TN_IF_ASKED_(make, prefix, space, T, xor)                                                   \
    make(T tn_device_min(space T *p, T value), prefix##min(p, value))                           \
    make(T tn_device_max(space T *p, T value), prefix##max(p, value))
#define TN_EACH_POINTER_(family, make, prefix, T)                                               \
    family(make, prefix, __global, T) family(make, prefix, __global, u##T)                      \
    family(make, prefix, __local, T) family(make, prefix, __local, u##T)

TN_EACH_POINTER_(TN_BASE_ATOMICS_, TN_PRESENT_, atomic_, int)
TN_EACH_POINTER_(TN_EXTENDED_ATOMICS_, TN_PRESENT_, atomic_, int)

#pragma tenon emit ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
TN_EACH_POINTER_(TN_BASE_ATOMICS_, TN_PRESENT_, atom_, long)
#pragma tenon emit else
TN_EACH_POINTER_(TN_BASE_ATOMICS_, TN_ABSENT_, atom_, long)
#pragma tenon emit endif

#pragma tenon emit ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
TN_EACH_POINTER_(TN_EXTENDED_ATOMICS_, TN_PRESENT_, atom_, long)
#pragma tenon emit else
TN_EACH_POINTER_(TN_EXTENDED_ATOMICS_, TN_ABSENT_, atom_, long)
#pragma tenon emit endif

/* The first guess is that the element is 0, since a plain read of it would be a race. */
#define TN_ADD_BY_EXCHANGE_(space, T, Bits)                                                     \
    TN_OVERLOADED T tn_add_real(space T *p, T value)                                            \
    {                                                                                           \
        for (Bits old = 0;;) {                                                                  \
            const Bits seen = TN_ATOMIC_CAS((space Bits *)p, old, as_##Bits(as_##T(old) + value)); \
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
