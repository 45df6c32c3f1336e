#include "wide.h"

#include <math.h>
#include <stdint.h>

TN_KERNEL(add_bytes, (int64_t n, int8_t step, TN_GLOBAL const uint8_t *TN_RESTRICT from,
                      TN_GLOBAL uint8_t *TN_RESTRICT to))
{
    TN_FOR(i, n)
        to[i] += from[i] + step;
}

/* Reverses each run of 64 twice over, through two arrays of one name that hides a parameter's. */
TN_KERNEL(reverse, (int64_t groups, int32_t tile, TN_GLOBAL int32_t *x))
{
    enum {
        WIDTH = 64
    };
    const int32_t added = tile;
    TN_GROUPS(g, groups) {
        TN_SHARED int32_t tile[WIDTH], spare[WIDTH];
        TN_ITEMS(i, WIDTH)
            tile[i] = x[g * WIDTH + i];
        tn_barrier();
        TN_ITEMS(i, WIDTH)
            spare[i] = tile[WIDTH - 1 - i];
        {
            TN_SHARED int64_t tile[2 * WIDTH];
            tn_barrier();
            TN_ITEMS(i, WIDTH)
                tile[i] = spare[WIDTH - 1 - i] + (int64_t)sizeof tile;
            tn_barrier();
            TN_ITEMS(i, WIDTH)
                x[g * WIDTH + i] = (int32_t)tile[WIDTH - 1 - i] + added;
        }
    }
}

/* NOLINTBEGIN(clang-analyzer-core.uninitialized.Assign): it cannot relate the loops' extents */
/* Item loops and barriers under conditions, which PoCL's compiler is apt to get wrong. */
TN_KERNEL(branches, (int64_t groups, int64_t rows, int64_t columns, TN_GLOBAL int32_t *x))
{
    TN_SHARED int32_t tile[64];
    TN_GROUPS_2D(g, h, 1, groups) {
        TN_GLOBAL int32_t *mine = x + (h + g) * 64;
        const int64_t used = rows * columns;
        if (h % 3 != 0) {
            TN_ITEMS(i, used)
                tile[i] = mine[i];
            tn_barrier();
            if (h % 3 == 1) {
                TN_ITEMS_2D(i, j, columns, rows)
                    mine[j * columns + i] = tile[used - 1 - j * columns - i];
            } else {
                TN_ITEMS_3D(i, j, k, columns, 1, rows)
                    mine[(k + j) * columns + i] += tile[i];
            }
        } else {
            TN_ITEMS(i, used)
                mine[i] = -mine[i];
        }
    }
}
/* NOLINTEND(clang-analyzer-core.uninitialized.Assign) */

/* Lacks its barrier. */
TN_KERNEL(racy, (int64_t groups, TN_GLOBAL int32_t *x))
{
    TN_GROUPS(g, groups) {
        TN_SHARED int32_t tile[64];
        TN_ITEMS(i, 64)
            tile[i] = x[g * 64 + i];
        TN_ITEMS(i, 64)
            x[g * 64 + i] = tile[63 - i];
    }
}

TN_FN wide add_wide(wide a, wide b)
{
    for (int k = 0; k < WIDE_COUNT; ++k)
        a.count[k] += b.count[k];
    return a;
}

/* The loop writes too, so a second pass over it would show. */
TN_KERNEL(summarize, (int64_t n, TN_GLOBAL int32_t *x, TN_RESULT(int64_t) sum,
                      TN_RESULT(int32_t) least, TN_RESULT(wide) histogram))
{
    int64_t my_sum = 0;
    int32_t my_least = INT32_MAX;
    wide counts = {{0}};
    TN_FOR(i, n) {
        my_sum += x[i];
        my_least = tn_min(my_least, x[i]);
        ++counts.count[x[i] % WIDE_COUNT];
        ++x[i];
    }
    tn_reduce_sum(sum, my_sum);
    tn_reduce_min(least, my_least);
    TN_REDUCE(histogram, counts, add_wide)
        tn_result_set(histogram, counts);
}

TN_KERNEL(accumulate, (int64_t n, TN_GLOBAL float *floats, TN_GLOBAL double *doubles,
                       TN_GLOBAL int64_t *integers))
{
    TN_FOR(i, n) {
        tn_atomic_add(floats, 1.0F);
        tn_atomic_add(doubles, 0.5);
        tn_atomic_max(integers, i << 32);
    }
}

static const float weights[2] = {2, 8};

TN_FN float dot(float local, float global)
{
    return local * global;
}

TN_KERNEL(everyday_c, (float half, TN_GLOBAL float *x))
{
    TN_FOR(kernel, 2)
        x[kernel] = sqrtf(dot(half, weights[kernel]));
}

TN_KERNEL(multiply_add, (float a, float b, float c, TN_GLOBAL float *x))
{
    TN_FOR(i, 1) {
        x[0] = a * b + c;
        x[1] = a / 3;
    }
}

TN_KERNEL(double_argument, (int64_t n, tn_c64 z, TN_GLOBAL int32_t *x))
{
    z = tn_add(z, z);
    TN_FOR(i, n)
        x[i] = (int32_t)z.im;
}

TN_KERNEL(replaced, (int64_t n, TN_GLOBAL int32_t *x))
{
    TN_FOR(i, n)
        x[i] = -1;
}
