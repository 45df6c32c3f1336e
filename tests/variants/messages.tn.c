/* Kernels with assertions and output. They are a plugin apart, since Tenon 1.0 refuses them. */
#include <tenon/kernel.h>

TN_KERNEL(asserting, (int64_t nx, int64_t ny, int64_t bad))
{
    TN_FOR_2D(i, j, nx, ny)
        tn_assert(j * nx + i != bad);
}

TN_KERNEL(asserting_tiles, (int64_t n, int64_t bad))
{
    TN_GROUPS(g, (n + 299) / 300) {
        TN_ITEMS(i, tn_min(300, n - 300 * g))
            tn_assert(300 * g + i != bad);
    }
}

TN_KERNEL(printing, (int64_t n))
{
    tn_printf("[start]");
    TN_FOR(i, n) {
        if (i % 1000 == 999)
            tn_printf("[%d]", i);
    }
}
