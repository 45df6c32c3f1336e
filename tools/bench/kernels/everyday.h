/* Kernels as a new user writes them, included once for each type. They measure what Tenon makes of
 * plain code, so do not tune them: no TN_RESTRICT, no TN_FOR_SIMD, no unrolling. */
#include "../baselines/everyday_formulas.h"

TN_KERNEL(TYPED(copy), (int64_t n, TN_GLOBAL const real *a, TN_GLOBAL real *c))
{
    TN_FOR(i, n)
        c[i] = a[i];
}

TN_KERNEL(TYPED(mul), (int64_t n, real s, TN_GLOBAL const real *c, TN_GLOBAL real *b))
{
    TN_FOR(i, n)
        b[i] = s * c[i];
}

TN_KERNEL(TYPED(add),
          (int64_t n, TN_GLOBAL const real *a, TN_GLOBAL const real *b, TN_GLOBAL real *c))
{
    TN_FOR(i, n)
        c[i] = a[i] + b[i];
}

TN_KERNEL(TYPED(triad),
          (int64_t n, real s, TN_GLOBAL const real *b, TN_GLOBAL const real *c, TN_GLOBAL real *a))
{
    TN_FOR(i, n)
        a[i] = b[i] + s * c[i];
}

TN_KERNEL(TYPED(dot),
          (int64_t n, TN_GLOBAL const real *a, TN_GLOBAL const real *b, TN_RESULT(real) result))
{
    real sum = 0;
    TN_FOR(i, n)
        sum += a[i] * b[i];
    tn_reduce_sum(result, sum);
}

TN_KERNEL(TYPED(sum), (int64_t n, TN_GLOBAL const real *x, TN_RESULT(real) result))
{
    real sum = 0;
    TN_FOR(i, n)
        sum += x[i];
    tn_reduce_sum(result, sum);
}

TN_KERNEL(TYPED(maximum), (int64_t n, TN_GLOBAL const real *x, TN_RESULT(real) result))
{
    real largest = 0;
    TN_FOR(i, n)
        largest = tn_max(largest, tn_abs(x[i]));
    tn_reduce_max(result, largest);
}

TN_KERNEL(TYPED(stencil2d),
          (int64_t nx, int64_t ny, real rate, TN_GLOBAL const real *u, TN_GLOBAL real *next))
{
    TN_FOR_2D(i, j, nx - 2, ny - 2) {
        const int64_t at = (j + 1) * nx + i + 1;
        next[at] = u[at] + rate * (u[at - 1] + u[at + 1] + u[at - nx] + u[at + nx] - 4 * u[at]);
    }
}

TN_KERNEL(TYPED(stencil3d), (int64_t nx, int64_t ny, int64_t nz, real rate, TN_GLOBAL const real *u,
                             TN_GLOBAL real *next))
{
    TN_FOR_3D(i, j, k, nx - 2, ny - 2, nz - 2) {
        const int64_t at = ((k + 1) * ny + j + 1) * nx + i + 1;
        next[at] = u[at] + rate * (u[at - 1] + u[at + 1] + u[at - nx] + u[at + nx] +
                                   u[at - nx * ny] + u[at + nx * ny] - 6 * u[at]);
    }
}

TN_KERNEL(TYPED(transpose),
          (int64_t nx, int64_t ny, TN_GLOBAL const real *from, TN_GLOBAL real *to))
{
    TN_SHARED real tile[TILE][TILE + 1];
    TN_GROUPS_2D(g, h, (nx + TILE - 1) / TILE, (ny + TILE - 1) / TILE) {
        const int64_t x = g * TILE, y = h * TILE;
        TN_ITEMS_2D(i, j, TILE, TILE) {
            if (x + i < nx && y + j < ny)
                tile[j][i] = from[(y + j) * nx + x + i];
        }
        tn_barrier();
        TN_ITEMS_2D(j, i, TILE, TILE) {
            if (x + i < nx && y + j < ny)
                to[(x + i) * ny + y + j] = tile[j][i];
        }
    }
}

/* A step of D3Q19: each inner cell pulls its neighbours' populations, and relaxes them. */
TN_KERNEL(TYPED(lbm),
          (int64_t nx, int64_t ny, int64_t nz, TN_GLOBAL const real *from, TN_GLOBAL real *to))
{
    const int ex[] = D3Q19_X, ey[] = D3Q19_Y, ez[] = D3Q19_Z;
    const int64_t cells = nx * ny * nz;
    TN_FOR_3D(i, j, k, nx - 2, ny - 2, nz - 2) {
        const int64_t at = ((k + 1) * ny + j + 1) * nx + i + 1;
        real f[DIRECTIONS], density = 0, u = 0, v = 0, w = 0;
        for (int q = 0; q < DIRECTIONS; ++q) {
            f[q] = from[q * cells + at - (ez[q] * ny + ey[q]) * nx - ex[q]];
            density += f[q];
            u += ex[q] * f[q];
            v += ey[q] * f[q];
            w += ez[q] * f[q];
        }
        u /= density;
        v /= density;
        w /= density;
        for (int q = 0; q < DIRECTIONS; ++q)
            to[q * cells + at] = TYPED(collide)(q, f[q], density, ex[q] * u + ey[q] * v + ez[q] * w,
                                                u * u + v * v + w * w);
    }
}

/* Positions and forces hold every x, then every y, then every z. */
TN_KERNEL(TYPED(pairs), (int64_t n, TN_GLOBAL const real *r, TN_GLOBAL const int32_t *neighbours,
                         TN_GLOBAL real *force))
{
    TN_FOR(i, n) {
        real fx = 0, fy = 0, fz = 0;
        for (int k = 0; k < NEIGHBOURS; ++k) {
            const int32_t j = neighbours[k * n + i];
            const real dx = r[i] - r[j], dy = r[n + i] - r[n + j], dz = r[2 * n + i] - r[2 * n + j];
            const real f = TYPED(lennard_jones)(dx * dx + dy * dy + dz * dz);
            fx += f * dx;
            fy += f * dy;
            fz += f * dz;
        }
        force[i] = fx;
        force[n + i] = fy;
        force[2 * n + i] = fz;
    }
}

TN_KERNEL(TYPED(options), (int64_t n, TN_GLOBAL const real *spot, TN_GLOBAL const real *strike,
                           TN_GLOBAL const real *years, TN_GLOBAL real *price))
{
    TN_FOR(i, n)
        price[i] = TYPED(call_price)(spot[i], strike[i], years[i]);
}

TN_KERNEL(TYPED(limiter), (int64_t n, TN_GLOBAL const real *u, TN_GLOBAL real *slope))
{
    TN_FOR(i, n - 2)
        slope[i + 1] = TYPED(limited_slope)(u[i + 1] - u[i], u[i + 2] - u[i + 1]);
}

TN_KERNEL(TYPED(histogram), (int64_t n, TN_GLOBAL const real *x, TN_GLOBAL uint32_t *counts))
{
    TN_SHARED uint32_t bins[BINS];
    TN_GROUPS(g, (n + BATCH - 1) / BATCH) {
        TN_ITEMS(b, BINS)
            bins[b] = 0;
        tn_barrier();
        TN_ITEMS(i, tn_min((int64_t)BATCH, n - g * BATCH))
            tn_atomic_add(&bins[TYPED(bin_of)(x[g * BATCH + i])], 1U);
        tn_barrier();
        TN_ITEMS(b, BINS)
            tn_atomic_add(&counts[b], bins[b]);
    }
}
