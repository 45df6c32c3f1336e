#include "case.h"

/* says: kernel "histogram" has a race on y[0], between two visits
 * says: where i = 7
 * says: where i = 0 */
CASE(histogram)
{
    TN_FOR(i, n) y[(int64_t)x[i] % 7] += 1; /* here */
}

/* The read comes first in the order that the host takes, and then last.
 * says: race on y[1], between two visits */
CASE(read_ahead)
{
    TN_FOR(i, n - 1) {
        const double next = y[i + 1]; /* here */
        y[i] = next; /* here */
    }
}

/* says: race on y[0], between two visits */
CASE(read_behind)
{
    TN_FOR(i, n) y[i] = y[i > 0 ? i - 1 : 0]; /* here */
}

/* says: race on y[999]
 * says: where i = 0 */
CASE(first_and_last)
{
    TN_FOR(i, n) y[i] = y[i == 0 ? n - 1 : i]; /* here */
}

/* says: where i = 0, j = 1
 * says: where i = 1, j = 0 */
CASE(transpose_in_place)
{
    TN_FOR_2D(i, j, 30, n / 33) y[j * 30 + i] = i + j == 1 ? y[i * 30 + j] : 0; /* here */
}

/* says: between two visits
 * says: atomically updated at */
CASE(atomic_beside_a_read)
{
    TN_FOR(i, n) {
        tn_atomic_add(&y[0], 1.0); /* here */
        z[i] = y[0]; /* here */
    }
}

/* says: race on y[0], between two visits */
CASE(a_byte_of_a_word)
{
    TN_FOR(i, n) {
        if (i == 0)
            y[0] = 1; /* here */
        if (i == 5)
            ((TN_GLOBAL uint8_t *)y)[3] = 1; /* here */
    }
}

/* says: between two outermost loops */
CASE(same_index_in_two_loops)
{
    TN_FOR(i, n) z[i] = 1; /* here */
    TN_FOR(i, n) y[i] = z[i]; /* here */
}

/* says: with code outside the loops */
CASE(scale_by_the_first)
{
    const double first = y[0]; /* here */
    TN_FOR(i, n) y[i] = x[i] - first; /* here */
}

/* says: race on y[9], between two groups
 * says: where g = 1, i = 0 */
CASE(groups_overlap)
{
    TN_GROUPS(g, n / 10) TN_ITEMS(i, 10) y[g * 9 + i] = 1; /* here */
}

/* A barrier orders nothing between groups.
 * says: between two groups */
CASE(barrier_as_if_global)
{
    TN_GROUPS(g, n / 10) {
        TN_ITEMS(i, 10) y[g * 10 + i] = 1; /* here */
        tn_barrier();
        TN_ITEMS(i, 10) z[g * 10 + i] = y[i]; /* here */
    }
}

/* says: between two groups */
CASE(counter_cleared_by_one_group)
{
    TN_GROUPS(g, n / 10) {
        TN_ITEMS(i, g == 0) y[0] = 0; /* here */
        tn_barrier();
        TN_ITEMS(i, 10) tn_atomic_add(&y[0], 1.0); /* here */
    }
}

/* says: race on tile[2][0], between two items
 * says: tn_barrier() is missing
 * says: where g = 0, a = 2, b = 0
 * says: where g = 0, i = 0, j = 2
 * says: tile is a TN_SHARED array of 9 elements */
CASE(transpose_without_a_barrier)
{
    TN_SHARED double tile[3][3];
    TN_GROUPS(g, n / 10) {
        TN_ITEMS_2D(i, j, 3, 3) tile[j][i] = 1; /* here */
        TN_ITEMS_2D(a, b, 3, 3) y[g * 10 + b * 3 + a] = a == 2 ? tile[a][b] : 0; /* here */
    }
}

/* Item 0 is the first to read the element, and the only one to write it.
 * says: tn_barrier() is missing */
CASE(overwritten_while_others_read)
{
    TN_SHARED double tile[1];
    TN_GROUPS(g, n / 10) {
        TN_ITEMS(i, 1) tile[0] = 1;
        tn_barrier();
        TN_ITEMS(i, 10) y[g * 10 + i] = tile[0]; /* here */
        TN_ITEMS(i, 1) tile[0] = 2; /* here */
    }
}

/* says: tn_barrier() is missing
 * says: outside the item loops */
CASE(read_by_the_whole_group)
{
    TN_SHARED double tile[1];
    TN_GROUPS(g, n / 10) {
        TN_ITEMS(i, 1) tile[0] = 1; /* here */
        const double first = tile[0]; /* here */
        TN_ITEMS(i, 10) y[g * 10 + i] = first;
    }
}

/* says: race on y[9], between two items
 * says: tn_barrier() is missing */
CASE(buffer_without_a_barrier)
{
    TN_GROUPS(g, n / 10) {
        TN_ITEMS(i, 10) y[g * 10 + i] = 1; /* here */
        TN_ITEMS(i, 10) z[g * 10 + i] = y[g * 10 + 9 - i]; /* here */
    }
}

/* says: race on sum[0], between two items
 * says: use an atomic */
CASE(shared_sum)
{
    TN_SHARED double sum[1];
    TN_GROUPS(g, n / 10) {
        TN_ITEMS(i, 1) sum[0] = 0;
        tn_barrier();
        TN_ITEMS(i, 10) sum[0] += x[g * 10 + i]; /* here */
    }
}

/* Only the last of many groups goes without.
 * says: where g = 99 */
CASE(barrier_skipped_once)
{
    TN_SHARED double tile[10];
    TN_GROUPS(g, n / 10) {
        TN_ITEMS(i, 10) tile[i] = 1; /* here */
        if (g < 99)
            tn_barrier();
        TN_ITEMS(i, 10) y[g * 10 + i] = tile[9 - i]; /* here */
    }
}

/* says: race on y[1] */
CASE(a_mark_covers_only_its_expression)
{
    TN_FOR(i, n) {
        TN_ALLOW_RACE(y[0] = 1);
        y[1] = TN_ALLOW_RACE(y[0]); /* here */
    }
}

/* The read finds nothing written only because the assertion has ended a visit.
 * says: tn_assert(i != 1) failed */
CASE(fault_after_a_failed_assertion)
{
    TN_SHARED double tile[4];
    TN_GROUPS(g, n / 4) {
        TN_ITEMS(i, 4) {
            tn_assert(i != 1); /* here */
            tile[i] = 1;
        }
        tn_barrier();
        const double second = tile[1];
        TN_ITEMS(i, 4) y[g * 4 + i] = second;
    }
}
