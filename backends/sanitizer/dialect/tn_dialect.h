/* The kernel dialect of the sanitizer backend: that of host threads, with loops and barriers that
 * tell the backend where the kernel is. tn_hooks.h defines the functions. */
#ifndef TN_DIALECT_H
#define TN_DIALECT_H

#define TN_BACKEND_SANITIZER 1
#define TN_BACKEND_CPU 1 /* so that a source which lists the backends finds itself on one */
#define TN_HAS_FP64 1

#include "tn_checks.h"

#include <tenon/dialect/threads.h>

/* The cpu backend's maths functions, so that results agree. Their insides go unchecked. */
#if defined(TN_CONTRACT) && !TN_CONTRACT
#define TN_MATHS_FUSED 0
#else
#define TN_MATHS_FUSED 1
#endif
#define TN_MATHS_INLINED 0
#define TN_MATHS_FN \
    static inline __attribute__((__unused__, __no_sanitize__("thread", "undefined")))
#include <tenon/dialect/maths.h>

#define TN_NO_UNROLL

#pragma GCC visibility push(hidden)
int64_t tn_loop_begin(int kind, const char *names, int64_t ni, int64_t nj, int64_t nk);
int64_t tn_loop_next(int kind);
int64_t tn_loop_index(int axis);
void tn_pass_barrier(void);
void tn_declare(const volatile void *p, size_t bytes, const char *name);
void tn_declare_gap(const volatile void *gap, const volatile void *array, size_t array_bytes);
int64_t tn_check_subscript(const volatile void *p, int64_t index, size_t bytes, const char *name);
int tn_marks_add(int marks);
void tn_marks_restore(const int *marks);
float tn_checked_add_float(float *p, float value);
double tn_checked_add_double(double *p, double value);
void *tn_checked_memmove(void *to, const void *from, size_t bytes);
void *tn_checked_memset(void *to, int value, size_t bytes);
#pragma GCC visibility pop

/* The compiler would expand these in place, unseen. */
#define __builtin_memcpy tn_checked_memmove
#define __builtin_memmove tn_checked_memmove
#define __builtin_memset tn_checked_memset

/* gcc does not instrument a struct that a call takes or gives, unless the call is inlined. Inlining
 * also lets one address stand for a line and all the calls that led to it. */
#undef TN_FN
#define TN_FN static inline __attribute__((unused, always_inline))
#define TN_INLINED __attribute__((always_inline))

#undef TN_SHARED
#define TN_SHARED static __attribute__((used, aligned(TN_SHARED_ALIGNMENT)))

#define TN_PRIVATE_OBJECT(variable, name) tn_declare(&(variable), sizeof(variable), name)
#define TN_PRIVATE_GAP(gap, array) tn_declare_gap(&(gap), &(array), sizeof(array))
#define TN_SUBSCRIPT(pointer, index) tn_check_subscript(pointer, index, sizeof *(pointer), #pointer)

#undef tn_barrier
#define tn_barrier() tn_pass_barrier()

#define TN_ATOMIC_ADD_REAL(p, value) \
    _Generic((p), float * : tn_checked_add_float, double * : tn_checked_add_double)(p, value)

/* A loop of swaps would hide from the backend that an exclusive or must not be repeated. */
#define TN_ATOMIC_EXCHANGE(p, value) __atomic_exchange_n(p, value, __ATOMIC_RELAXED)
#define TN_ATOMIC_AND(p, value) __atomic_fetch_and(p, value, __ATOMIC_RELAXED)
#define TN_ATOMIC_OR(p, value) __atomic_fetch_or(p, value, __ATOMIC_RELAXED)
#define TN_ATOMIC_XOR(p, value) __atomic_fetch_xor(p, value, __ATOMIC_RELAXED)

/* Unrolling gains nothing here, and gcc warns of a hint on a loop that it has instrumented. */
#ifdef TN_WITH_FUNCTIONS
#define TN_UNROLL
#define TN_UNROLL_BY(count)
#endif

#define TN_MARKED_(mark, expression)                                                    \
    __extension__({                                                                     \
        __attribute__((cleanup(tn_marks_restore), unused)) const int tn_earlier_marks = \
            tn_marks_add(mark);                                                         \
        expression;                                                                     \
    })
#define TN_ALLOW_RACE(expression) TN_MARKED_(TN_MARK_RACE, expression)
#define TN_ALLOW_UNWRITTEN(expression) TN_MARKED_(TN_MARK_UNWRITTEN, expression)

/* The backend counts the visits. The extents are read before the indices are declared. */
#define TN_VISITS_(kind, names, i, j, k, ni, nj, nk)                                            \
    for (__attribute__((unused)) int64_t tn_begun_##i = tn_loop_begin(kind, names, ni, nj, nk),  \
                                         i, j, k;                                                \
         (i = tn_loop_next(kind)) >= 0
#define TN_VISITS_1D_(kind, i, n) \
    TN_VISITS_(kind, #i, i, tn_row_##i, tn_layer_##i, n, 1, 1);)
#define TN_VISITS_2D_(kind, i, j, ni, nj) \
    TN_VISITS_(kind, #i " " #j, i, j, tn_layer_##i, ni, nj, 1) && (j = tn_loop_index(1), 1);)
#define TN_VISITS_3D_(kind, i, j, k, ni, nj, nk)               \
    TN_VISITS_(kind, #i " " #j " " #k, i, j, k, ni, nj, nk) && \
        (j = tn_loop_index(1), k = tn_loop_index(2), 1);)

#undef TN_FOR
#undef TN_FOR_2D
#undef TN_FOR_3D
#undef TN_FOR_SIMD
#define TN_FOR(i, n) TN_VISITS_1D_(TN_LOOP_FOR, i, n)
#define TN_FOR_2D(i, j, ni, nj) TN_VISITS_2D_(TN_LOOP_FOR, i, j, ni, nj)
#define TN_FOR_3D(i, j, k, ni, nj, nk) TN_VISITS_3D_(TN_LOOP_FOR, i, j, k, ni, nj, nk)
#define TN_FOR_SIMD TN_FOR

#undef TN_GROUPS
#undef TN_GROUPS_2D
#undef TN_GROUPS_3D
#define TN_GROUPS(g, n) TN_VISITS_1D_(TN_LOOP_GROUPS, g, n)
#define TN_GROUPS_2D(g, h, ng, nh) TN_VISITS_2D_(TN_LOOP_GROUPS, g, h, ng, nh)
#define TN_GROUPS_3D(f, g, h, nf, ng, nh) TN_VISITS_3D_(TN_LOOP_GROUPS, f, g, h, nf, ng, nh)

#undef TN_ITEMS
#undef TN_ITEMS_2D
#undef TN_ITEMS_3D
#undef TN_ITEMS_SIMD
#define TN_ITEMS(i, m) TN_VISITS_1D_(TN_LOOP_ITEMS, i, m)
#define TN_ITEMS_2D(i, j, mi, mj) TN_VISITS_2D_(TN_LOOP_ITEMS, i, j, mi, mj)
#define TN_ITEMS_3D(i, j, k, mi, mj, mk) TN_VISITS_3D_(TN_LOOP_ITEMS, i, j, k, mi, mj, mk)
#define TN_ITEMS_SIMD TN_ITEMS

#endif
