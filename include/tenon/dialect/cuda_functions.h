/* The primitives of kernel/functions.h for NVIDIA's C++ compilers. It follows cuda_atomics.h. */
#ifndef TENON_DIALECT_CUDA_FUNCTIONS_H
#define TENON_DIALECT_CUDA_FUNCTIONS_H

#include <tenon/dialect/intrinsics.h>

/* ---- Atomics ---- */

#define TN_ATOMIC_EXCHANGE(p, value) atomicExch(TN_NATIVE_(word, p), value)
#define TN_ATOMIC_AND(p, value) atomicAnd(TN_NATIVE_(word, p), value)
#define TN_ATOMIC_OR(p, value) atomicOr(TN_NATIVE_(word, p), value)
#define TN_ATOMIC_XOR(p, value) atomicXor(TN_NATIVE_(word, p), value)

/* A volatile access is a relaxed atomic one. */
#define TN_ATOMIC_LOAD(p) (*(volatile const TN_TYPE_OF(*(p)) *)(p))

/* ---- Wide accesses ---- */

/* The instructions fault at an address that is not a multiple of their size, so it is tested. */
template <class T, int tn_count>
struct alignas(sizeof(T) * tn_count < 16 ? sizeof(T) * tn_count : 16) tn_pack_ {
    T tn_element[tn_count];
};

/* A shared array is spared the test. The compiler knows where it lies, and joins the single
 * accesses itself wherever the index proves them aligned. */
template <class A> TN_FN bool tn_takes_pack_(const void *p)
{
    return __isGlobal(p) && (uint32_t)(uint64_t)p % alignof(A) == 0;
}

template <int tn_count, class A, class B> TN_FN void tn_move_each_(A *a, const B *b);

template <int tn_count, class A, class B> TN_FN void tn_load_wide_(A *a, const B *b)
{
    typedef tn_pack_<B, tn_count> T;
    if (tn_takes_pack_<T>(b)) {
        const T value = *(const T *)b;
        tn_move_each_<tn_count>(a, value.tn_element);
    } else {
        tn_move_each_<tn_count>(a, b);
    }
}

/* Written in C++, the wide store would be merged with the single ones of the other branch. */
template <class T> TN_FN void tn_store_pack_(T *p, T value)
{
    const union {
        T given;
        uint32_t word[8];
    } both = {value};
    const uint32_t *a = both.word;
    const uint64_t b = __cvta_generic_to_global(p);
    if (sizeof(T) < 8)
        *p = value;
    if (sizeof(T) == 8)
        asm volatile("st.global.v2.b32 [%0], {%1, %2};" ::"l"(b), "r"(a[0]), "r"(a[1]) : "memory");
    for (int w = 0; w + 4 <= (int)sizeof(T) / 4; w += 4)
        asm volatile("st.global.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(b + 4 * w), "r"(a[w]),
                     "r"(a[w + 1]), "r"(a[w + 2]), "r"(a[w + 3])
                     : "memory");
}

template <int tn_count, class A, class B> TN_FN void tn_store_wide_(A *a, const B *b)
{
    typedef tn_pack_<A, tn_count> T;
    if (tn_takes_pack_<T>(a)) {
        T value;
        tn_move_each_<tn_count>(value.tn_element, b);
        tn_store_pack_((T *)a, value);
    } else {
        tn_move_each_<tn_count>(a, b);
    }
}

#define TN_LOAD_WIDE(count, to, from) tn_load_wide_<count>(to, from)
#define TN_STORE_WIDE(count, to, from) tn_store_wide_<count>(to, from)

#endif
