#include "shared.h"

TN_FN uint32_t mirrored(TN_LOCAL const uint32_t *tile, int64_t i)
{
    return tile[CHECK_TILE - 1 - i];
}

/* Only the barrier that ends a group keeps the next one from overwriting the tile too soon. */
TN_KERNEL(mirror_tiles, (int64_t tiles, TN_GLOBAL const uint32_t *from, TN_GLOBAL uint32_t *to))
{
    TN_SHARED uint32_t tile[CHECK_TILE];
    TN_GROUPS(g, tiles) {
        TN_ITEMS(i, CHECK_TILE)
            tile[i] = from[g * CHECK_TILE + i];
        tn_barrier();
        TN_ITEMS(i, CHECK_TILE)
            to[g * CHECK_TILE + i] = mirrored(tile, i);
    }
}

TN_KERNEL(mirror_through_buffer, (int64_t tiles, TN_GLOBAL const uint32_t *from,
                                  TN_GLOBAL uint32_t *between, TN_GLOBAL uint32_t *to))
{
    TN_GROUPS(g, tiles) {
        const int64_t first = g * CHECK_TILE;
        TN_ITEMS(i, CHECK_TILE)
            between[first + i] = from[first + i];
        tn_barrier();
        TN_ITEMS(i, CHECK_TILE)
            to[first + i] = between[first + CHECK_TILE - 1 - i];
    }
}

/* Running sums of each row, by doubling. */
TN_KERNEL(scan_rows,
          (int64_t rows, int64_t width, TN_GLOBAL const uint32_t *from, TN_GLOBAL uint32_t *to))
{
    TN_SHARED uint32_t sums[CHECK_SCAN];
    TN_SHARED uint32_t earlier[CHECK_SCAN];
    TN_GROUPS(g, rows) {
        TN_ITEMS(i, width)
            sums[i] = from[g * width + i];
        for (int64_t distance = 1; distance < width; distance *= 2) {
            tn_barrier();
            TN_ITEMS(i, width)
                earlier[i] = i >= distance ? sums[i - distance] : 0;
            tn_barrier();
            TN_ITEMS_SIMD(i, width)
                sums[i] += earlier[i];
        }
        tn_barrier();
        TN_ITEMS(i, width)
            to[g * width + i] = sums[i];
    }
}
