#include "case.h"

#include <math.h>

/* says: kernel "one_past" writes y[1000], outside the buffer
 * says: where i = 999
 * says: y is the buffer "zeros", of 1000 elements */
CASE(one_past)
{
    TN_FOR(i, unseen(n)) y[(i * 7 + 7) % n == 0 ? n : i] = 1; /* here */
}

/* says: reads x[-1], outside the buffer
 * says: "ramp" */
CASE(one_before)
{
    TN_FOR(i, n) y[i] = x[i - 1]; /* here */
}

/* says: writes y[2000000000], outside */
CASE(gigabytes_past)
{
    TN_FOR(i, unseen(n)) y[i % 2 ? n * n * 2000 : i] = 1; /* here */
}

/* says: writes y[1125899906842625], outside */
CASE(beyond_the_address_space)
{
    TN_FOR(i, unseen(n)) y[i + (i << 50)] = 1; /* here */
}

/* Wherever the allocator puts the buffers, one of these strides would lead from x to y or z.
 * says: reads x[1024], outside */
CASE(into_a_neighbour)
{
    TN_FOR(i, unseen(n)) y[i] = x[i * 1024 % (n * n)]; /* here */
}

/* says: reads x[1000], outside
 * says: where i = 9, j = 9, k = 9 */
CASE(in_a_box)
{
    TN_FOR_3D(i, j, k, 10, 10, unseen(n) / 100) y[(k * 10 + j) * 10 + i] = x[(k * 10 + j) * 10 + i + 1]; /* here */
}

/* says: writes y[500], outside what it declares
 * says: y is in the buffer "zeros", and TN_REQUIRE asks for 500 elements of it */
CASE(past_a_declaration)
{
    TN_REQUIRE(tn_count(y) >= n / 2);
    TN_FOR(i, n) if (i <= n / 2) y[i] = 1; /* here */
}

CASE(within_the_largest_declaration)
{
    TN_REQUIRE(tn_count(y) >= n / 2 + 1);
    TN_REQUIRE(tn_count(y) >= 2);
    TN_FOR(i, n) if (i <= n / 2) y[i] = x[i];
}

/* says: atomically updates y[1000], outside */
CASE(atomic_past)
{
    TN_FOR(i, n) tn_atomic_add(&y[(int64_t)x[i] + 1], 1.0); /* here */
}

TN_FN double beside(TN_GLOBAL const double *p)
{
    return p[1]; /* here */
}

/* says: called from */
CASE(in_a_helper)
{
    TN_FOR(i, unseen(n)) y[i] = beside(x + i); /* here */
}

/* A struct that is an argument of a call, and one that is its value.
 * says: reads x[1000], outside */
CASE(struct_argument)
{
    TN_FOR(i, n / 2) y[i] = tn_abs2(((TN_GLOBAL const tn_c128 *)x)[i + 1]); /* here */
}

/* says: writes y[1000], outside */
CASE(struct_value)
{
    TN_FOR(i, n / 2) ((TN_GLOBAL tn_c128 *)y)[i + 1] = tn_make_c128(1, 2); /* here */
}

/* says: reads x[1000], outside */
CASE(straddling_the_end)
{
    TN_FOR(i, 1) {
        const tn_c128 last = *(TN_GLOBAL const tn_c128 *)(x + n - 1); /* here */
        y[i] = last.re;
    }
}

/* says: writes y[1000], outside */
CASE(by_the_maths_library)
{
    TN_FOR(i, n) z[i] = modf(x[i], y + i + 1); /* here */
}

/* says: the index 10, outside an array of type
 * says: where g = 0, i = 9 */
CASE(shared_past)
{
    TN_SHARED double tile[10];
    TN_GROUPS(g, n / 10) TN_ITEMS(i, 10) tile[i + 1] = 1; /* here */
}

/* says: the index 4, outside */
CASE(shared_past_its_row)
{
    TN_SHARED float tile[4][4];
    TN_GROUPS(g, n / 10) TN_ITEMS_2D(i, j, 4, 1) tile[j][i + 1] = 1; /* here */
}

TN_FN void set_local(TN_LOCAL double *tile, int64_t at)
{
    tile[at] = 1; /* here */
}

/* says: uses tile[10], outside the TN_SHARED array first */
CASE(shared_past_in_a_helper)
{
    TN_SHARED double first[10], second[10];
    TN_GROUPS(g, n / 10) TN_ITEMS(i, 10) {
        second[i] = 0;
        set_local(first, i + 1); /* here */
    }
}

/* says: the index -1, outside */
CASE(private_before)
{
    TN_FOR(i, n) {
        double own[4] = {0};
        y[i] = own[(int)(i % 4) - 1]; /* here */
    }
}

/* says: the index 1000000000, outside */
CASE(private_far)
{
    TN_FOR(i, n) {
        double own[4] = {0};
        own[i * n * n * n] = 1; /* here */
        y[i] = own[0];
    }
}

typedef struct {
    int32_t count;
    double values[3];
} record;

/* says: the index 3, outside */
CASE(past_a_last_member)
{
    TN_FOR(i, n) {
        record own[2] = {{0, {0, 0, 0}}, {0, {0, 0, 0}}};
        const record *first = own;
        y[i] = first->values[i % 4]; /* here */
    }
}

TN_FN void set_private(double *own, int64_t at)
{
    own[at] = 1; /* here */
}

/* says: uses own[1000000], outside the private variable own */
CASE(private_far_in_a_helper)
{
    TN_FOR(i, n) {
        double own[4] = {0};
        set_private(own, i * n * n); /* here */
        y[i] = own[0];
    }
}

TN_FN double inner_product(const double *a, const double *b, int64_t count)
{
    double sum = 0;
    for (int64_t at = 0; at < count; ++at)
        sum += a[at] * b[at]; /* here */
    return sum;
}

/* Whichever way the two arrays lie, the next element after one is in the other.
 * says: [4], outside the private variable
 * says: which has 32 */
CASE(private_into_a_neighbour)
{
    TN_FOR(i, n) {
        const double left[4] = {1, 2, 3, 4}, right[4] = {1, 2, 3, x[i]};
        y[i] = inner_product(left, right, i < 500 ? 4 : 5); /* here */
    }
}

/* says: uses middle[-3], outside the private variable own
 * says: middle points to byte 16 of own */
CASE(private_before_by_a_pointer)
{
    TN_FOR(i, n) {
        double before[4] = {0}, own[4] = {0}, after[4] = {0};
        const double *middle = own + 2;
        y[i] = *(middle + -(i % 4)) + before[i % 4] + after[i % 4]; /* here */
    }
}

/* says: uses own[1], outside the private variable single */
CASE(past_a_single_variable)
{
    TN_FOR(i, n) {
        double single = 0;
        double *own = &single;
        y[i] = own[i % 2]; /* here */
    }
}

TN_FN double corner(double rows[][2], int64_t row)
{
    return rows[row][1]; /* here */
}

/* says: uses rows[2], outside the private variable matrix */
CASE(private_row_in_a_helper)
{
    TN_FOR(i, n) {
        double matrix[2][2] = {{0, 0}, {0, 0}};
        y[i] = corner(matrix, i % 3); /* here */
    }
}

/* says: writes tile[10], outside the array */
CASE(shared_by_a_walking_pointer)
{
    TN_SHARED double tile[10];
    TN_GROUPS(g, n / 10) TN_ITEMS(i, 10) {
        TN_LOCAL double *next = &tile[i] + 1;
        *next = 1; /* here */
    }
}

/* says: the index 3, outside */
CASE(past_a_table)
{
    static const double weights[3] = {1, 2, 3};
    TN_FOR(i, n) y[i] = weights[i % 4]; /* here */
}

static const double first_rule[2] = {1, 2}, second_rule[2] = {3, 4};

TN_FN double weight(TN_CONSTANT const double *rule, int64_t at)
{
    return rule[at]; /* here */
}

/* says: uses rule[2], outside the table first_rule */
CASE(past_a_table_in_a_helper)
{
    TN_FOR(i, n) y[i] = weight(second_rule, 1) + weight(first_rule, i % 3); /* here */
}

/* says: uses start[-1], outside the private variable own */
CASE(private_before_its_start)
{
    TN_FOR(i, n) {
        double before[4] = {0}, own[4] = {0}, after[4] = {0};
        const double *start = own;
        y[i] = start[i % 4 - 1] + before[i % 4] + after[i % 4]; /* here */
    }
}

/* says: writes 4 bytes from byte 20 of the private array own, which has 20 */
CASE(private_by_a_walking_pointer)
{
    TN_FOR(i, n) {
        float before[5] = {0}, own[5] = {0}, after[5] = {0};
        for (float *next = own; next <= own + 5; ++next)
            *next = 1; /* here */
        y[i] = before[i % 5] + after[i % 5];
    }
}

/* says: writes 40 bytes from byte 0 of the private array own, which has 32 */
CASE(private_by_memcpy)
{
    TN_FOR(i, n) {
        double own[4] = {0};
        memcpy(own, x, sizeof(double) * (size_t)(4 + i % 2)); /* here */
        y[i] = own[0];
    }
}

typedef struct interval {
    double low, middle, high;
} interval;

static double width_of(interval it)
{
    return it.high - it.low;
}

/* says: reads x[3000000], outside the buffer */
CASE(struct_to_a_plain_function)
{
    TN_FOR(i, n) y[i] = width_of(((TN_GLOBAL const interval *)x)[i * n * n]); /* here */
}
