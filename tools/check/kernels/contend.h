/* Kernels whose threads all update the same few cells, for any type that has atomics. */
#ifndef CHECK_CONTEND_H
#define CHECK_CONTEND_H

#include "shared.h"

/* Each visit takes a ticket, and the values it offers follow from the ticket, so that nearly every
 * minimum and maximum is a new one. U is the unsigned form of T, in which sums wrap. */
#define CONTEND_INTEGERS(name, space, T, U)                                                \
    TN_FN void name(space T *cells, T origin, T step)                                      \
    {                                                                                      \
        const U distance = (U)tn_atomic_add(&cells[CHECK_TICKETS], 1) * (U)step;           \
        const T high = (T)((U)origin + distance), low = (T)(~(U)origin - distance);        \
        tn_atomic_add(&cells[CHECK_SUM], high);                                            \
        const T highest = tn_atomic_max(&cells[CHECK_HIGHEST], high);                      \
        tn_atomic_add(&cells[CHECK_RISE], high > highest ? (T)((U)high - (U)highest) : 0); \
        const T lowest = tn_atomic_min(&cells[CHECK_LOWEST], low);                         \
        tn_atomic_add(&cells[CHECK_FALL], low < lowest ? (T)((U)lowest - (U)low) : 0);     \
        const T seen = tn_atomic_add(&cells[CHECK_SWAPPED], 0);                            \
        if (tn_atomic_cas(&cells[CHECK_SWAPPED], seen, (T)((U)seen + (U)step)) == seen)    \
            tn_atomic_add(&cells[CHECK_SWAPS], 1);                                         \
    }

/* Small whole numbers add exactly, in any order. */
#define CONTEND_REALS(name, space, T, U)                                      \
    TN_FN void name(space T *cells, T origin, T step)                         \
    {                                                                         \
        const T ticket = tn_atomic_add(&cells[CHECK_TICKETS], 1);             \
        tn_atomic_add(&cells[CHECK_SUM], origin + step * (T)((U)ticket % 4)); \
    }

/* Row 0 of `cells` is for all groups. Row 1 + g is what group g makes of `start` in shared memory.
 */
#define CONTEND(define, T, U)                                                                 \
    define(contend_globally_##T, TN_GLOBAL, T, U) define(contend_locally_##T, TN_LOCAL, T, U) \
        TN_KERNEL(contend_##T, (int64_t groups, int64_t items, T origin, T step,              \
                                TN_GLOBAL const T *start, TN_GLOBAL T *cells))                \
    {                                                                                         \
        TN_SHARED T ours[CHECK_CELLS];                                                        \
        TN_GROUPS(g, groups) {                                                                \
            TN_ITEMS(i, CHECK_CELLS)                                                          \
                ours[i] = start[i];                                                           \
            tn_barrier();                                                                     \
            TN_ITEMS(i, items) {                                                              \
                contend_locally_##T(ours, origin, step);                                      \
                contend_globally_##T(cells, origin, step);                                    \
            }                                                                                 \
            tn_barrier();                                                                     \
            TN_ITEMS(i, CHECK_CELLS)                                                          \
                cells[(1 + g) * CHECK_CELLS + i] = ours[i];                                   \
        }                                                                                     \
    }

#endif
