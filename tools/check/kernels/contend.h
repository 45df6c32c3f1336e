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

/* The step is odd, so its multiples differ in all their bits. */
#define CONTEND_BITS(name, space, T, U)                                              \
    TN_FN void name(space T *cells, T origin, T step)                                \
    {                                                                                \
        const U ticket = (U)tn_atomic_add(&cells[CHECK_TICKETS], 1);                 \
        const T value = (T)((U)origin + ticket * (U)step);                           \
        const T bit = (T)((U)1 << ticket * 5 % (8 * sizeof(T)));                     \
        tn_atomic_add(&cells[CHECK_DISPLACED],                                       \
                      tn_atomic_exchange(&cells[CHECK_EXCHANGED], value));           \
        tn_atomic_xor(&cells[CHECK_XORED], value);                                   \
        const T was_set = tn_atomic_or(&cells[CHECK_ORED], bit) & bit;               \
        const T was_kept = tn_atomic_and(&cells[CHECK_ANDED], ~bit) & bit;           \
        tn_atomic_add(&cells[CHECK_CHANGES], (T)((was_set == 0) + (was_kept != 0))); \
    }

/* The offers cross zero. CHECK_SUM gathers what the exchanges of CHECK_SWAPPED gave back. */
#define CONTEND_EXTREMES(name, space, T, U)                                                 \
    TN_FN void name(space T *cells, T origin, T step)                                       \
    {                                                                                       \
        const T ticket = tn_atomic_add(&cells[CHECK_TICKETS], 1);                           \
        const T high = origin + step * ticket, low = -high;                                 \
        const T highest = tn_atomic_max(&cells[CHECK_HIGHEST], high);                       \
        tn_atomic_add(&cells[CHECK_RISE], high > highest ? high - highest : 0);             \
        const T lowest = tn_atomic_min(&cells[CHECK_LOWEST], low);                          \
        tn_atomic_add(&cells[CHECK_FALL], low < lowest ? lowest - low : 0);                 \
        tn_atomic_add(&cells[CHECK_SUM],                                                    \
                      tn_atomic_exchange(&cells[CHECK_SWAPPED], step *(T)((U)ticket % 4))); \
    }

/* Offers a value to three cells, by a minimum, a maximum and an exchange, and keeps the old values.
 */
#define OFFER_TO_EACH(T)                                                                    \
    TN_KERNEL(offer_##T,                                                                    \
              (int64_t n, TN_GLOBAL const T *offers, TN_GLOBAL T *cells, TN_GLOBAL T *old)) \
    {                                                                                       \
        TN_FOR(i, n) {                                                                      \
            old[3 * i] = tn_atomic_min(&cells[3 * i], offers[i]);                           \
            old[3 * i + 1] = tn_atomic_max(&cells[3 * i + 1], offers[i]);                   \
            old[3 * i + 2] = tn_atomic_exchange(&cells[3 * i + 2], offers[i]);              \
        }                                                                                   \
    }

/* Row 0 of `cells` is for all groups. Row 1 + g is what group g makes of `start` in shared memory.
 */
#define CONTEND(stem, define, T, U)                                                         \
    define(stem##_globally_##T, TN_GLOBAL, T, U) define(stem##_locally_##T, TN_LOCAL, T, U) \
        TN_KERNEL(stem##_##T, (int64_t groups, int64_t items, T origin, T step,             \
                               TN_GLOBAL const T *start, TN_GLOBAL T *cells))               \
    {                                                                                       \
        TN_SHARED T ours[CHECK_CELLS];                                                      \
        TN_GROUPS(g, groups) {                                                              \
            TN_ITEMS(i, CHECK_CELLS)                                                        \
                ours[i] = start[i];                                                         \
            tn_barrier();                                                                   \
            TN_ITEMS(i, items) {                                                            \
                stem##_locally_##T(ours, origin, step);                                     \
                stem##_globally_##T(cells, origin, step);                                   \
            }                                                                               \
            tn_barrier();                                                                   \
            TN_ITEMS(i, CHECK_CELLS)                                                        \
                cells[(1 + g) * CHECK_CELLS + i] = ours[i];                                 \
        }                                                                                   \
    }

#endif
