/* The atomic primitives of kernel/atomics.h for AMD GPUs.
 *
 * A buffer may be pinned, managed or another GPU's, and then an atomic instruction travels over
 * PCIe, which has only integer addition, exchange and compare-and-swap. Most processors silently
 * drop any other, and what the compiler does about that changes from version to version. */
#ifndef TN_ATOMICS_H
#define TN_ATOMICS_H

#define TN_RELAXED_ __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT
#define TN_ATOMIC_LOAD(p) __hip_atomic_load(p, TN_RELAXED_)
#define TN_ATOMIC_ADD(p, value) __hip_atomic_fetch_add(p, value, TN_RELAXED_)
#define TN_ATOMIC_CAS tn_compare_and_swap_
#define TN_ATOMIC_MIN tn_fetch_min_
#define TN_ATOMIC_MAX tn_fetch_max_
#define TN_ATOMIC_ADD_REAL tn_fetch_add_real_
#define TN_ATOMIC_EXCHANGE(p, value) __hip_atomic_exchange(p, value, TN_RELAXED_)
#define TN_ATOMIC_AND tn_fetch_and_
#define TN_ATOMIC_OR tn_fetch_or_
#define TN_ATOMIC_XOR tn_fetch_xor_

/* Whether every atomic instruction works at `p`. The compiler usually knows where `p` points, and
 * folds the test away. */
TN_FN bool tn_has_every_atomic_(__attribute__((unused)) const void *p)
{
#if defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__) || defined(__GFX12__)
    return true; /* these carry out the instruction in their own cache, whatever the memory */
#else
    return __builtin_amdgcn_is_shared(p);
#endif
}

/* Compares bits, so that it also serves a NaN. A failure leaves the value seen in `expected`. */
template <class T> TN_FN bool tn_try_swap_(T *p, T &expected, T desired)
{
    return __hip_atomic_compare_exchange_strong(p, &expected, desired, __ATOMIC_RELAXED,
                                                TN_RELAXED_);
}

template <class T> TN_FN T tn_compare_and_swap_(T *p, T expected, T desired)
{
    tn_try_swap_(p, expected, desired);
    return expected;
}

/* Defines an update that is `instruction` where that works. Elsewhere it swaps `next` for the `old`
 * value, for as long as `wanted` holds. */
#define TN_FETCH_(name, instruction, wanted, next)        \
    template <class T> TN_FN T name(T *p, T value)        \
    {                                                     \
        if (tn_has_every_atomic_(p))                      \
            return instruction(p, value, TN_RELAXED_);    \
        T old = TN_ATOMIC_LOAD(p);                        \
        while ((wanted) && !tn_try_swap_(p, old, next)) { \
        }                                                 \
        return old;                                       \
    }

/* clang-format off */
TN_FETCH_(tn_fetch_min_, __hip_atomic_fetch_min, value < old, value)
TN_FETCH_(tn_fetch_max_, __hip_atomic_fetch_max, value > old, value)
TN_FETCH_(tn_fetch_add_real_, __hip_atomic_fetch_add, true, old + value)
TN_FETCH_(tn_fetch_and_, __hip_atomic_fetch_and, (old & value) != old, old & value)
TN_FETCH_(tn_fetch_or_, __hip_atomic_fetch_or, (old | value) != old, old | value)
TN_FETCH_(tn_fetch_xor_, __hip_atomic_fetch_xor, true, old ^ value)
/* clang-format on */

#endif
