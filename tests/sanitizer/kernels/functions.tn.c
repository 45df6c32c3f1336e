#include "case.h"

/* says: reads x[1000], outside the buffer */
CASE(wide_load_past_the_end)
{
    TN_FOR(i, unseen(n) - 2) {
        double own[4];
        tn_load4(own, x + i); /* here */
        y[i] = own[3];
    }
}

/* says: race on y[1], between two visits */
CASE(wide_stores_that_overlap)
{
    TN_FOR(i, n - 1) {
        const double own[2] = {x[i], 1};
        tn_store2(y + i, own); /* here */
    }
}

/* says: "own" */
CASE(wide_load_past_a_private_array)
{
    TN_FOR(i, n - 4) {
        double own[4] = {0};
        tn_load4(own + i % 2, x + i); /* here */
        y[i] = own[3];
    }
}

/* says: race on y[0], between two visits */
CASE(cosines_in_one_place)
{
    TN_FOR(i, n) tn_sincos(x[i], &z[i], &y[0]); /* here */
}

/* says: between two visits
 * says: atomically updated at */
CASE(maximum_beside_a_read)
{
    TN_FOR(i, n) {
        tn_atomic_max(&y[0], x[i]); /* here */
        z[i] = y[0]; /* here */
    }
}

/* says: outside the loops */
CASE(flipped_by_every_thread)
{
#ifdef TN_BACKEND_CPU
    tn_atomic_xor((TN_GLOBAL uint64_t *)y, 1); /* here */
#endif
}

CASE(every_atomic_at_once)
{
    TN_GLOBAL uint64_t *bits = (TN_GLOBAL uint64_t *)y;
    TN_FOR(i, n) {
        tn_atomic_or(bits, (uint64_t)i);
        tn_atomic_and(bits, ~(uint64_t)i);
        tn_atomic_xor(bits, (uint64_t)i);
        tn_atomic_exchange(&y[1], x[i]);
        tn_atomic_min(&y[1], -x[i]);
    }
}
