/* The cpu dialect with faults that each spoil different cases, and without double precision. A
 * thread sleeps in the middle of each race, so that the race is lost even on one busy core. */

#include <tn_dialect.h>

#include <unistd.h>

#undef TN_HAS_FP64
#define TN_HAS_FP64 0

#define RACY_UPDATE(p, next)                              \
    __extension__({                                       \
        static _Thread_local unsigned calls;              \
        const TN_TYPE_OF(*(p)) found = TN_ATOMIC_LOAD(p); \
        if (++calls % 1009 == 0)                          \
            usleep(1);                                    \
        __atomic_store_n(p, next, __ATOMIC_RELAXED);      \
        found;                                            \
    })

/* Sums of 64-bit integers stay atomic, so that a race for the extremes shows by itself. */
#undef TN_ATOMIC_ADD
#define TN_ATOMIC_ADD(p, value) \
    (sizeof *(p) == 4 ? RACY_UPDATE(p, found + (value)) : __sync_fetch_and_add(p, value))
#define TN_ATOMIC_MIN(p, value) RACY_UPDATE(p, found < (value) ? found : (value))
#define TN_ATOMIC_MAX(p, value) RACY_UPDATE(p, found > (value) ? found : (value))
#define TN_ATOMIC_ADD_REAL(p, value) \
    tn_float_from_bits(              \
        RACY_UPDATE((uint32_t *)(p), tn_float_bits(tn_float_from_bits(found) + (value))))

#undef TN_SHARED
#define TN_SHARED static
#undef tn_barrier
#define tn_barrier() usleep(1)

#undef TN_FOR_3D
#define TN_FOR_3D(i, j, k, ni, nj, nk) TN_RUNS_(i, j, k, ni, nk, nj)

#define hypotf(x, y) sqrtf((x) * (x) + (y) * (y))
#define atan2f(y, x) atan2f((y) + 0.0F, x)
