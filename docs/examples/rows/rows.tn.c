#include <tenon/kernel.h>

/* Scales each row of 256 elements to a length of 1. */
TN_KERNEL(normalise, (int64_t rows, TN_GLOBAL float *a))
{
    TN_GROUP_SIZE(256);
    TN_GROUPS(row, rows) {
        TN_PER_ITEM float x;
        TN_ITEMS(i, 256)
            x = a[row * 256 + i];
        const float scale = tn_rsqrt(tn_group_sum(x * x));
        TN_ITEMS(i, 256)
            a[row * 256 + i] = scale * x;
    }
}

/* y = A x for a sparse matrix in compressed rows, with eight lanes to a row. */
TN_KERNEL(csr_product,
          (int64_t rows, TN_GLOBAL const int32_t *starts, TN_GLOBAL const int32_t *columns,
           TN_GLOBAL const float *values, TN_GLOBAL const float *x, TN_GLOBAL float *y))
{
    TN_GROUP_SIZE(256);
    TN_GROUPS(g, (rows + 31) / 32)
        TN_ITEMS(r, tn_min(32, rows - 32 * g)) {
            const int64_t row = 32 * g + r, first = starts[row];
            float sum = 0;
            TN_LANES(k, starts[row + 1] - first, 8)
                sum += values[first + k] * x[columns[first + k]];
            y[row] = sum;
        }
}
