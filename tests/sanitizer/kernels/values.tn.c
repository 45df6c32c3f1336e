/* The front end would refuse several of these, and the sanitizer must find them where it cannot. */
#define TN_LANGUAGE_1_0
#include "case.h"

/* says: kernel "unwritten" reads z[0], which nothing has written
 * says: z is the buffer "fresh" */
CASE(unwritten)
{
    TN_FOR(i, n) y[i] = z[i]; /* here */
}

/* says: reads z[0], which nothing has written */
CASE(accumulated_into_unwritten)
{
    TN_FOR(i, n) {
        TN_GLOBAL double *p = z + i;
        *p += x[i]; /* here */
    }
}

/* says: atomically updates z[3], which nothing has written */
CASE(counter_not_cleared)
{
    TN_FOR(i, n) tn_atomic_add(&z[3], x[i]); /* here */
}

/* says: reads z[0], which nothing has written */
CASE(half_written)
{
    TN_FOR(i, n) {
        ((TN_GLOBAL float *)z)[2 * i] = 1;
        y[i] = z[i]; /* here */
    }
}

/* says: reads tile[0], which nothing has written
 * says: where g = 1, i = 0 */
CASE(left_by_an_earlier_group)
{
    TN_SHARED double tile[10];
    TN_GROUPS(g, n / 10) {
        TN_ITEMS(i, g == 0 ? 10 : 0) tile[i] = 1;
        tn_barrier();
        TN_ITEMS(i, 10) y[g * 10 + i] = tile[i]; /* here */
    }
}

typedef struct {
    int8_t flag;
    double value;
} padded;

/* says: reads cells[0], which nothing has written */
CASE(member_not_set)
{
    TN_SHARED padded cells[10];
    TN_GROUPS(g, n / 10) TN_ITEMS(i, 10) {
        cells[i].value = 1;
        const padded whole = cells[i]; /* here */
        y[g * 10 + i] = whole.value + whole.flag;
    }
}

/* says: reads z[1], which nothing has written */
CASE(each_mark_allows_one_thing)
{
    TN_FOR(i, n) y[i] = TN_ALLOW_UNWRITTEN(z[0]) + TN_ALLOW_RACE(z[1]); /* here */
}

/* says: writes x[0], which is const */
CASE(through_const)
{
    TN_FOR(i, n) put((TN_GLOBAL double *)(uint64_t)x + i, 1); /* here */
}

/* says: atomically updates x[0], which is const */
CASE(atomic_through_const)
{
    TN_FOR(i, n) add((TN_GLOBAL double *)(uint64_t)x + i, 1); /* here */
}

/* says: kernel "remainder_by_zero" divides an integer by zero
 * says: where i = 0 */
CASE(remainder_by_zero)
{
    TN_FOR(i, n) y[i] = (uint32_t)n % (uint32_t)x[i]; /* here */
}

/* says: by -1, which overflows */
CASE(least_by_minus_one)
{
    TN_FOR(i, n) y[i] = (double)((INT64_MIN + i) / (n - 1001)); /* here */
}

/* says: writes y[5] outside the loops */
CASE(stored_outside)
{
    put(y + 5, 1); /* here */
    TN_FOR(i, n) z[i] = 0;
}

/* says: writes y[0] outside the item loops
 * says: where g = 0 */
CASE(stored_by_the_whole_group)
{
    TN_GROUPS(g, n / 10) put(y + g, 1); /* here */
}

/* says: atomically updates y[0] outside the loops */
CASE(added_by_every_thread)
{
    double sum = 0;
    TN_FOR(i, n) sum += x[i];
    add(y, sum + (double)n); /* here */
}

/* says: atomically updates y[0] outside the item loops */
CASE(added_by_the_whole_group)
{
    TN_GROUPS(g, n / 10) add(y, 1); /* here */
}
