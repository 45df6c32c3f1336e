/* Heat spreading over a plate whose surroundings stay at zero. */
#include "heat.h"

TN_FN float heat_at(plate p, TN_GLOBAL const float *u, int64_t x, int64_t y)
{
    return x >= 0 && x < p.nx && y >= 0 && y < p.ny ? u[y * p.nx + x] : 0;
}

TN_KERNEL(diffuse, (plate p, TN_GLOBAL const float *u, TN_GLOBAL float *next))
{
    TN_SHARED float tile[TILE_Y + 2][TILE_X + 2];
    TN_GROUPS_2D(g, h, (p.nx + TILE_X - 1) / TILE_X, (p.ny + TILE_Y - 1) / TILE_Y) {
        const int64_t x = g * TILE_X, y = h * TILE_Y;
        TN_ITEMS_2D(i, j, TILE_X + 2, TILE_Y + 2) {
            tile[j][i] = heat_at(p, u, x + i - 1, y + j - 1);
        }
        tn_barrier();
        TN_ITEMS_2D(i, j, tn_min(TILE_X, p.nx - x), tn_min(TILE_Y, p.ny - y)) {
            const float here = tile[j + 1][i + 1];
            const float beside = tile[j + 1][i] + tile[j + 1][i + 2];
            const float across = tile[j][i + 1] + tile[j + 2][i + 1];
            next[(y + j) * p.nx + x + i] = here + p.rate * (beside + across - 4 * here);
        }
    }
}

TN_KERNEL(largest_error, (int64_t n, float scale, TN_GLOBAL const float *start,
                          TN_GLOBAL const float *u, TN_RESULT(float) result))
{
    float largest = 0;
    TN_FOR(i, n)
        largest = tn_max(largest, tn_abs(u[i] - scale * start[i]));
    tn_reduce_max(result, largest);
}
