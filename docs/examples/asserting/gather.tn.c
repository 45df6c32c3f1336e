#include <tenon/kernel.h>

TN_KERNEL(gather, (int64_t n, int64_t m, TN_GLOBAL const int32_t *column, TN_GLOBAL const float *x,
                   TN_GLOBAL float *y))
{
    TN_REQUIRE(tn_count(x) >= m);
    TN_FOR(i, n) {
        tn_assert(column[i] >= 0 && column[i] < m);
        if (i == 1)
            tn_printf("row %d has column %d, value %g\n", i, column[i], x[column[i]]);
        y[i] = x[column[i]];
    }
}
