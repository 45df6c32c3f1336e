/* One computation in every shape of loop. Each kernel adds change() to each element of a box of
 * nx by ny by nz, so an index that is missed or visited twice shows. */
#include "shared.h"

/* NOLINTBEGIN(misc-unused-parameters): all have the same parameters. */
#ifndef TN_BACKEND_CUDA
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

#define SHAPE(name)                                                                  \
    TN_KERNEL(name, (int64_t nx, int64_t ny, int64_t nz, TN_GLOBAL const int32_t *x, \
                     TN_GLOBAL int32_t *y))
#define AT(i, j, k) (((k)*ny + (j)) * nx + (i))
#define VISIT(i, j, k) y[AT(i, j, k)] += change(x[AT(i, j, k)], i, j, k)
#define TILES(n, tile) (((n) + (tile)-1) / (tile))

SHAPE(line)
{
    TN_FOR(i, nx)
        VISIT(i, 0, 0);
}

SHAPE(plane)
{
    TN_FOR_2D(i, j, nx, ny)
        VISIT(i, j, 0);
}

SHAPE(box)
{
    TN_FOR_3D(i, j, k, nx, ny, nz)
        VISIT(i, j, k);
}

/* A loop in the body leaves each thread one visit. */
SHAPE(heavy_box)
{
    TN_FOR_3D(i, j, k, nx, ny, nz) {
        for (int64_t round = 0; round < nz; ++round)
            y[AT(i, j, k)] += round == k ? change(x[AT(i, j, k)], i, j, k) : 0;
    }
}

/* The body is copied, with its table, its type and its jumps. */
SHAPE(continued)
{
    TN_FOR_SIMD(i, nx) {
        static const int32_t parts[] = {5, -5};
        struct pair {
            int32_t first, second;
        } both = {parts[i & 1], parts[~i & 1]};
        y[i] += change(x[i], i, 0, 0) + both.first;
        if (i % 3 == 0) {
            y[i] += both.second;
            continue;
        }
        switch (i & 1) {
        case 0:
            y[i] -= 5;
            continue;
        default:
            break;
        }
        y[i] += 5;
    }
}

/* The indices hide their own extents, and the parameters have names that OpenCL C reserves. */
TN_KERNEL(shadowed, (int64_t local, int64_t half, int64_t nz, TN_GLOBAL const int32_t *x,
                     TN_GLOBAL int32_t *global))
{
    __typeof__(local) width = 0;
    width += local;
    TN_FOR_2D(local, half, local, half)
        global[half * width + local] += change(x[half * width + local], local, half, 0);
}

SHAPE(two_loops)
{
    if (nx > 0)
        TN_FOR(i, nx / 3)
            VISIT(i, 0, 0);
    else
        return;
    TN_FOR(i, nx - nx / 3)
        VISIT(i + nx / 3, 0, 0);
}

SHAPE(labelled)
{
    TN_FOR(i, nx) {
        if (i % 2)
            goto odd;
        VISIT(i, 0, 0);
        continue;
    odd:
        VISIT(i, 0, 0);
    }
}

TN_KERNEL(restricted, (int64_t nx, int64_t ny, int64_t nz, TN_GLOBAL const int32_t *TN_RESTRICT x,
                       TN_GLOBAL int32_t *TN_RESTRICT const y))
{
    TN_FOR(i, nx)
        VISIT(i, 0, 0);
}

/* ---- Groups. Most reverse a tile through shared memory, so that their barriers matter. ---- */

/* Its tiles are no multiple of a group. */
SHAPE(tiled_line)
{
    TN_SHARED int32_t tile[700];
    TN_GROUPS(g, TILES(nx, 700)) {
        const int64_t first = 700 * g, count = tn_min(700, nx - first);
        TN_ITEMS(i, count)
            tile[count - 1 - i] = x[first + count - 1 - i];
        tn_barrier();
        TN_ITEMS(i, 700) {
            if (i >= count)
                continue;
            y[first + i] += change(tile[i], first + i, 0, 0);
        }
    }
}

SHAPE(tiled_plane)
{
    TN_SHARED int32_t tile[32][33];
    TN_GROUPS_2D(g, h, TILES(nx, 32), TILES(ny, 32)) {
        const int64_t left = 32 * g, top = 32 * h;
        TN_ITEMS_2D(i, j, tn_min(32, nx - left), tn_min(ny - top, 32))
            tile[j][i] = x[AT(left + i, top + j, 0)];
        tn_barrier();
        TN_ITEMS_2D(j, i, tn_min(32, ny - top), tn_min(32, nx - left))
            y[AT(left + i, top + j, 0)] += change(tile[j][i], left + i, top + j, 0);
    }
}

/* Its rows do not divide a group. */
SHAPE(tiled_box)
{
    TN_GROUPS_3D(f, g, h, TILES(nx, 13), TILES(ny, 7), TILES(nz, 5)) {
        TN_ITEMS_3D(i, j, k, tn_min(13, nx - 13 * f), tn_min(7, ny - 7 * g), tn_min(5, nz - 5 * h))
            VISIT(13 * f + i, 7 * g + j, 5 * h + k);
    }
}

/* One item loop has no bound. */
SHAPE(rows)
{
    TN_SHARED int32_t steps[48];
    TN_GROUPS(j, ny) {
        TN_ITEMS(i, 48)
            steps[47 - i] = (int32_t)(47 - i);
        tn_barrier();
        TN_ITEMS(i, nx)
            y[AT(i, j, 0)] += change(x[AT(i, j, 0)], i / 48 * 48 + steps[i % 48], j, 0);
    }
}

/* Each round takes over the tile, so it needs the barrier that ends a group. */
SHAPE(repeated_groups)
{
    TN_SHARED int32_t tile[200];
    for (int64_t j = 0; j < ny; ++j) {
        TN_GROUPS(g, TILES(nx, 200)) {
            const int64_t first = 200 * g, count = tn_min(200, nx - first);
            TN_ITEMS(i, count)
                tile[count - 1 - i] = x[AT(first + count - 1 - i, j, 0)];
            tn_barrier();
            TN_ITEMS(i, count)
                y[AT(first + i, j, 0)] += change(tile[i], first + i, j, 0);
        }
    }
}
/* NOLINTEND(misc-unused-parameters) */
