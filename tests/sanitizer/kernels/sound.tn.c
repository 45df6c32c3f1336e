/* Kernels that come close to a fault, and are right on every backend. */
#include "case.h"

CASE(in_place)
{
    TN_FOR(i, n) {
        z[i] = x[i];
        y[i] += z[i] + x[n - 1 - i];
    }
}

CASE(atomic_histogram)
{
    TN_FOR(i, n) {
        tn_atomic_add(&y[i % 7], 1.0);
        tn_atomic_max((TN_GLOBAL int64_t *)y + 8, i);
        tn_atomic_cas((TN_GLOBAL uint32_t *)y + 20, 0U, 1U);
    }
}

CASE(neighbouring_bytes)
{
    TN_FOR(i, n * 8) ((TN_GLOBAL uint8_t *)z)[i] = ((TN_GLOBAL const uint8_t *)x)[i];
}

CASE(two_loops_apart)
{
    TN_FOR(i, n / 2) y[2 * i] = x[i];
    TN_FOR(i, n / 2) y[2 * i + 1] += x[i];
}

CASE(empty_loops)
{
    TN_FOR(i, -n) y[-1] = 0;
    TN_FOR_2D(i, j, n, 0) y[-1] = 0;
    TN_FOR_3D(i, j, k, -1, -1, 1) y[-1] = 0;
    TN_GROUPS(g, 3) TN_ITEMS_2D(i, j, 0, 2) y[-1] = 0;
}

/* An item is the same thread in each item loop. */
CASE(own_element_without_a_barrier)
{
    TN_SHARED double tile[10];
    TN_GROUPS(g, n / 10) {
        TN_ITEMS(i, 10) tile[i] = x[g * 10 + i];
        TN_ITEMS_2D(i, j, 5, 2) z[g * 10 + j * 5 + i] = tile[j * 5 + i];
    }
}

CASE(barriers_order_buffers)
{
    TN_GROUPS(g, n / 10) {
        const double old = y[g * 10];
        tn_barrier();
        TN_ITEMS(i, 10) y[g * 10 + i] = old + 1;
        tn_barrier();
        TN_ITEMS(i, 10) z[g * 10 + i] = y[g * 10 + 9 - i];
    }
}

CASE(shared_atomics)
{
    TN_SHARED int32_t count[1];
    TN_GROUPS(g, n / 10) {
        TN_ITEMS(i, 1) count[0] = 0;
        tn_barrier();
        TN_ITEMS(i, 10) tn_atomic_add(&count[0], 1);
        tn_barrier();
        TN_ITEMS(i, 1) tn_atomic_add(&y[0], count[0]);
    }
}

CASE(partial_sum_added_after_the_loop)
{
    double sum = 0;
    int64_t least = INT64_MAX;
    TN_FOR(i, n) {
        sum += x[i];
        least = tn_min(least, -i);
    }
    tn_atomic_add(&y[0], sum);
    tn_atomic_min((TN_GLOBAL int64_t *)y + 1, least);
}

CASE(partial_sum_added_in_each_group)
{
    TN_GROUPS(g, n / 10) {
        double sum = 0;
        TN_ITEMS(i, 10) sum += x[g * 10 + i];
        tn_atomic_add(&y[g], sum);
    }
}

typedef struct {
    int8_t flag;
    double value;
    int16_t tail[3];
} padded;

CASE(padding_is_exempt)
{
    TN_SHARED padded cells[10];
    TN_GROUPS(g, n / 10) TN_ITEMS(i, 10) {
        cells[i].flag = 1;
        cells[i].value = 2;
        cells[i].tail[0] = cells[i].tail[1] = cells[i].tail[2] = 3;
        const padded whole = cells[i];
        y[g * 10 + i] = whole.value;
    }
}

TN_FN double total(const double *begin, const double *end)
{
    double sum = 0;
    while (end != begin) {
        sum += end[-1];
        --end;
    }
    return sum;
}

CASE(pointers_to_the_end)
{
    TN_FOR(i, n) {
        const double first[3] = {1, 2, 3}, second[3] = {4, 5, x[i]}, *view = second;
        y[i] = total(first, &first[3]) + total(second, &view[3]);
    }
}

CASE(arithmetic_that_does_not_trap)
{
    TN_FOR(i, n) y[i] = 1 / x[i] + (double)((uint64_t)i * UINT64_MAX / (uint64_t)n);
}

TN_FN tn_c128 load_pair(TN_GLOBAL const double *from)
{
    return tn_make_c128(from[0], from[1]);
}

CASE(with_messages)
{
    tn_assert(n > 0);
    TN_FOR(i, n) {
        tn_assert(x[i] >= 0);
        if (x[i] < 0)
            tn_printf("%f\n", x[i]);
    }
}

CASE(marked)
{
    TN_FOR(i, n - 2) {
        TN_ALLOW_RACE(y[n - 1] = 1);
        TN_ALLOW_RACE(put(y + n - 2, 1));
        const tn_c128 pair = TN_ALLOW_UNWRITTEN(load_pair(z + i));
        const tn_c128 whole = TN_ALLOW_UNWRITTEN(*(TN_GLOBAL const tn_c128 *)z);
        y[i] = TN_ALLOW_RACE(TN_ALLOW_UNWRITTEN(z[i]) + y[n - 1]) + pair.re + whole.im;
    }
}

typedef struct span {
    double low, middle, high;
} span;

static span span_round(double middle)
{
    const double ends[2] = {middle - 1, middle + 1};
    return (span){ends[0], middle, ends[1]};
}

CASE(struct_from_a_plain_function)
{
    TN_GLOBAL span *spans = (TN_GLOBAL span *)z;
    TN_FOR(i, n / 3) {
        spans[i] = span_round(x[i]);
        y[i] = spans[i].high;
    }
}

static const double lower[2] = {1, 2}, upper[2] = {3, 4};

TN_FN double last_before(TN_CONSTANT const double *end)
{
    return end[-1];
}

CASE(back_from_the_ends_of_tables)
{
    TN_FOR(i, n) y[i] = last_before(lower + 2) + last_before(upper + 2);
}

/* The bytes are those with which the gaps between arrays are filled. */
CASE(arrays_of_every_form)
{
    TN_FOR(i, n) {
        TN_GLOBAL double *targets[2] = {y, z};
        uint8_t bytes[] = {0xa7, 0xa7, 0xa7}, single = 0xa7, *end = bytes + 3, *one = &single;
        _Alignas(4) float aligned[2] = {1, 2};
        targets[i % 2][i] = (float)(end[-1] + *one) + aligned[i % 2];
    }
}
