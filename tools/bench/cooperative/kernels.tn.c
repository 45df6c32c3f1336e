/* The cooperative suite's kernels, apart from the two that it takes from the examples. */
#include <tenon/kernel.h>

#include "../baselines/cooperative_call.h"

/* Scales each row to length 1, and reads it only once. */
TN_KERNEL(normalise,
          (int64_t rows, TN_GLOBAL const float *TN_RESTRICT in, TN_GLOBAL float *TN_RESTRICT out))
{
    TN_GROUP_SIZE(GROUP);
    TN_GROUPS(row, rows) {
        TN_PER_ITEM float x[COLUMNS / GROUP], squares;
        TN_ITEMS(i, GROUP) {
            TN_UNROLL
            for (int k = 0; k < COLUMNS / GROUP; ++k) {
                x[k] = in[row * COLUMNS + k * GROUP + i];
                squares += x[k] * x[k];
            }
        }
        const float scale = tn_rsqrt(tn_group_sum(squares));
        TN_ITEMS(i, GROUP) {
            TN_UNROLL
            for (int k = 0; k < COLUMNS / GROUP; ++k)
                out[row * COLUMNS + k * GROUP + i] = scale * x[k];
        }
    }
}

/* y = A x, for a matrix in compressed rows, with `lanes` lanes to a row. */
#define CSR(lanes)                                                                                \
    TN_KERNEL(csr##lanes,                                                                         \
              (int64_t rows, TN_GLOBAL const int32_t *TN_RESTRICT starts,                         \
               TN_GLOBAL const int32_t *TN_RESTRICT columns,                                      \
               TN_GLOBAL const double *TN_RESTRICT values, TN_GLOBAL const double *TN_RESTRICT x, \
               TN_GLOBAL double *TN_RESTRICT y))                                                  \
    {                                                                                             \
        TN_GROUP_SIZE(GROUP);                                                                     \
        TN_GROUPS(g, (rows * (lanes) + GROUP - 1) / GROUP)                                        \
            TN_ITEMS(r, tn_min(GROUP / (lanes), rows - g * (GROUP / (lanes)))) {                  \
                const int64_t row = g * (GROUP / (lanes)) + r, first = starts[row];               \
                double sum = 0;                                                                   \
                TN_LANES(k, starts[row + 1] - first, lanes)                                       \
                    sum += values[first + k] * x[columns[first + k]];                             \
                y[row] = sum;                                                                     \
            }                                                                                     \
    }

#if TN_HAS_FP64
CSR(4)
CSR(8)
CSR(16)
#endif

/* An item has 8 rows and 8 columns of a tile, as a run of 4 in each half. */
#define PLACE(item, k) ((k) / 4 * (EDGE / 2) + 4 * (item) + (k) % 4)

/* c = a b, for n x n matrices. A group computes a tile of c, and an item four 4 x 4 blocks of that.
 * The next tiles of a and b are fetched during the arithmetic, and two copies of the shared tiles
 * leave one barrier to a step. */
TN_KERNEL(sgemm, (int64_t n, TN_GLOBAL const float *TN_RESTRICT a,
                  TN_GLOBAL const float *TN_RESTRICT b, TN_GLOBAL float *TN_RESTRICT c))
{
    TN_REQUIRE(n % EDGE == 0);
    TN_GROUP_SIZE(GROUP);
    TN_SHARED float as[2][DEPTH][EDGE + 4], bs[2][DEPTH][EDGE];
    TN_GROUPS_2D(g, h, n / EDGE, n / EDGE) {
        TN_PER_ITEM float sum[8][8], next_a[4], next_b[4];
        TN_GLOBAL const float *rows = a + h * EDGE * n, *columns = b + g * EDGE;
        TN_ITEMS(t, GROUP) {
            tn_load4(next_a, rows + t / 2 * n + t % 2 * 4);
            tn_load4(next_b, columns + t / 32 * n + t % 32 * 4);
        }
        int side = 0;
        for (int64_t next = DEPTH; next <= n; next += DEPTH, side ^= 1) {
            TN_ITEMS(t, GROUP) {
                for (int k = 0; k < 4; ++k)
                    as[side][t % 2 * 4 + k][t / 2] = next_a[k];
                tn_store4(&bs[side][t / 32][t % 32 * 4], next_b);
            }
            tn_barrier();
            if (next < n)
                TN_ITEMS(t, GROUP) {
                    tn_load4(next_a, rows + t / 2 * n + next + t % 2 * 4);
                    tn_load4(next_b, columns + (next + t / 32) * n + t % 32 * 4);
                }
            TN_ITEMS_2D(i, j, 16, 16) {
                TN_UNROLL
                for (int k = 0; k < DEPTH; ++k) {
                    TN_UNROLL
                    for (int r = 0; r < 8; ++r) {
                        TN_UNROLL
                        for (int s = 0; s < 8; ++s)
                            sum[r][s] += as[side][k][PLACE(j, r)] * bs[side][k][PLACE(i, s)];
                    }
                }
            }
        }
        TN_ITEMS_2D(i, j, 16, 16) {
            TN_UNROLL
            for (int r = 0; r < 8; ++r) {
                TN_UNROLL
                for (int s = 0; s < 8; s += 4) {
                    const float run[4] = {sum[r][s], sum[r][s + 1], sum[r][s + 2], sum[r][s + 3]};
                    tn_store4(&c[(h * EDGE + PLACE(j, r)) * n + g * EDGE + PLACE(i, s)], run);
                }
            }
        }
    }
}
