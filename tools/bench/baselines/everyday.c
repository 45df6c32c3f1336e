/* The everyday kernels vectorised by hand, for the type REAL. Every thread of a team calls a
 * function and takes its share of the loop, so on one core no team is started at all. */
#include "everyday_call.h"

#include <omp.h>
#include <stddef.h>
#include <tgmath.h>

#ifndef REAL
#define REAL double
#endif
typedef REAL real;

/* glibc declares libmvec's vector functions only under fast-math. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__FAST_MATH__) && !defined(__clang__)
__attribute__((simd("notinbranch"))) double(exp)(double), (log)(double);
__attribute__((simd("notinbranch"))) float expf(float), logf(float);
#endif

#define TN_FN static inline __attribute__((always_inline))
#define TYPED(name) name

/* One instruction, where the library's fmin is a call. */
TN_FN real smaller(real a, real b)
{
    return a < b ? a : b;
}
#undef fmin
#define fmin smaller

#include "everyday_formulas.h"

/* Defines a baseline, whose inputs are a, b and c. */
#define BASELINE(name)                                                                   \
    TN_FN void name(int64_t nx, int64_t ny, int64_t nz, real s, const real *restrict a,  \
                    const real *restrict b, const real *restrict c, real *restrict out); \
    void everyday_##name(const everyday_call *call)                                      \
    {                                                                                    \
        name(call->nx, call->ny, call->nz, (real)call->scalar, call->in[0], call->in[1], \
             call->in[2], call->out);                                                    \
    }                                                                                    \
    TN_FN void name(int64_t nx, int64_t ny, int64_t nz, real s, const real *restrict a,  \
                    const real *restrict b, const real *restrict c, real *restrict out)

/* NOLINTBEGIN(misc-unused-parameters) */

#define SHARE_LOOP _Pragma("omp for simd schedule(simd: static) nowait")

/* The threads share the rows of a box's inner cells, and the lanes share a row. */
/* clang-format off */
#define SHARE_INNER_CELLS(at)                               \
    _Pragma("omp for collapse(2) schedule(static) nowait")  \
    for (int64_t k = 1; k < nz - 1; ++k)                    \
        for (int64_t j = 1; j < ny - 1; ++j)                \
            _Pragma("omp simd")                             \
            for (int64_t at = (k * ny + j) * nx + 1; at < (k * ny + j + 1) * nx - 1; ++at)
/* clang-format on */

BASELINE(copy)
{
    SHARE_LOOP
    for (int64_t i = 0; i < nx; ++i)
        out[i] = a[i];
}

BASELINE(mul)
{
    SHARE_LOOP
    for (int64_t i = 0; i < nx; ++i)
        out[i] = s * a[i];
}

BASELINE(add)
{
    SHARE_LOOP
    for (int64_t i = 0; i < nx; ++i)
        out[i] = a[i] + b[i];
}

BASELINE(triad)
{
    SHARE_LOOP
    for (int64_t i = 0; i < nx; ++i)
        out[i] = a[i] + s * b[i];
}

/* The variable of every reduction, which the team shares. It is 0 between calls. */
static real total;

static void deliver_total(real *out)
{
#pragma omp master
    {
        *out = total;
        total = 0;
    }
}

BASELINE(dot)
{
#pragma omp for simd schedule(simd : static) reduction(+ : total)
    for (int64_t i = 0; i < nx; ++i)
        total += a[i] * b[i];
    deliver_total(out);
}

BASELINE(sum)
{
#pragma omp for simd schedule(simd : static) reduction(+ : total)
    for (int64_t i = 0; i < nx; ++i)
        total += a[i];
    deliver_total(out);
}

BASELINE(maximum)
{
#pragma omp for simd schedule(simd : static) reduction(max : total)
    for (int64_t i = 0; i < nx; ++i)
        total = total > fabs(a[i]) ? total : fabs(a[i]);
    deliver_total(out);
}

BASELINE(stencil2d)
{
#pragma omp for schedule(static) nowait
    for (int64_t j = 1; j < ny - 1; ++j) {
#pragma omp simd
        for (int64_t at = j * nx + 1; at < (j + 1) * nx - 1; ++at)
            out[at] = a[at] + s * (a[at - 1] + a[at + 1] + a[at - nx] + a[at + nx] - 4 * a[at]);
    }
}

BASELINE(stencil3d)
{
    SHARE_INNER_CELLS(at)
    {
        out[at] = a[at] + s * (a[at - 1] + a[at + 1] + a[at - nx] + a[at + nx] + a[at - nx * ny] +
                               a[at + nx * ny] - 6 * a[at]);
    }
}

TN_FN void transpose_tile(int64_t width, int64_t height, int64_t nx, int64_t ny,
                          const real *restrict from, real *restrict to)
{
    real tile[TILE][TILE];
    for (int64_t j = 0; j < height; ++j)
        for (int64_t i = 0; i < width; ++i)
            tile[j][i] = from[j * nx + i];
    for (int64_t i = 0; i < width; ++i) {
#pragma omp simd
        for (int64_t j = 0; j < height; ++j)
            to[i * ny + j] = tile[j][i];
    }
}

BASELINE(transpose)
{
#pragma omp for collapse(2) schedule(static) nowait
    for (int64_t y = 0; y < ny; y += TILE) {
        for (int64_t x = 0; x < nx; x += TILE) {
            const real *from = a + y * nx + x;
            real *to = out + x * ny + y;
            if (x + TILE <= nx && y + TILE <= ny)
                transpose_tile(TILE, TILE, nx, ny, from, to);
            else
                transpose_tile(nx - x < TILE ? nx - x : TILE, ny - y < TILE ? ny - y : TILE, nx, ny,
                               from, to);
        }
    }
}

TN_FN void update_cell(int64_t nx, int64_t ny, int64_t cells, const real *from, real *to)
{
    static const int ex[] = D3Q19_X, ey[] = D3Q19_Y, ez[] = D3Q19_Z;
    real f[DIRECTIONS], density = 0, u = 0, v = 0, w = 0;
#pragma GCC unroll 19
    for (int q = 0; q < DIRECTIONS; ++q) {
        f[q] = from[q * cells - (ez[q] * ny + ey[q]) * nx - ex[q]];
        density += f[q];
        u += ex[q] * f[q], v += ey[q] * f[q], w += ez[q] * f[q];
    }
    u /= density, v /= density, w /= density;
#pragma GCC unroll 19
    for (int q = 0; q < DIRECTIONS; ++q)
        to[q * cells] =
            collide(q, f[q], density, ex[q] * u + ey[q] * v + ez[q] * w, u * u + v * v + w * w);
}

BASELINE(lbm)
{
    SHARE_INNER_CELLS(at)
    {
        update_cell(nx, ny, nx * ny * nz, a + at, out + at);
    }
}

/* The lanes are particles, a block of which goes through its lists together. */
BASELINE(pairs)
{
    enum {
        BLOCK = 256
    };
    const real *x = a, *y = a + nx, *z = a + 2 * nx;
#pragma omp for schedule(static) nowait
    for (int64_t first = 0; first < nx; first += BLOCK) {
        const int64_t count = nx - first < BLOCK ? nx - first : BLOCK;
        real force[3][BLOCK] = {{0}};
        for (int k = 0; k < NEIGHBOURS; ++k) {
            const int32_t *neighbours = (const int32_t *)b + k * nx + first;
#pragma omp simd
            for (int64_t i = 0; i < count; ++i) {
                const int32_t j = neighbours[i];
                const real dx = x[first + i] - x[j], dy = y[first + i] - y[j],
                           dz = z[first + i] - z[j];
                const real f = lennard_jones(dx * dx + dy * dy + dz * dz);
                force[0][i] += f * dx, force[1][i] += f * dy, force[2][i] += f * dz;
            }
        }
        for (int axis = 0; axis < 3; ++axis)
            for (int64_t i = 0; i < count; ++i)
                out[axis * nx + first + i] = force[axis][i];
    }
}

BASELINE(options)
{
    SHARE_LOOP
    for (int64_t i = 0; i < nx; ++i)
        out[i] = call_price(a[i], b[i], c[i]);
}

BASELINE(limiter)
{
    SHARE_LOOP
    for (int64_t i = 1; i < nx - 1; ++i)
        out[i] = limited_slope(a[i] - a[i - 1], a[i + 1] - a[i]);
}

/* With the same atomics as the kernel. */
BASELINE(histogram)
{
    uint32_t *counts = (uint32_t *)out;
#pragma omp for schedule(static) nowait
    for (int64_t first = 0; first < nx; first += BATCH) {
        const int64_t end = first + BATCH < nx ? first + BATCH : nx;
        uint32_t bins[BINS] = {0};
        for (int64_t i = first; i < end; ++i) {
#pragma omp atomic
            ++bins[bin_of(a[i])];
        }
        for (int bin = 0; bin < BINS; ++bin) {
#pragma omp atomic
            counts[bin] += bins[bin];
        }
    }
}

/* NOLINTEND(misc-unused-parameters) */

const char *everyday_repeat(everyday_function *function, const everyday_call *call, int64_t repeats)
{
    const int threads = omp_get_max_threads();
    for (int64_t i = 0; i < repeats; ++i) {
        if (threads == 1) {
            function(call);
        } else {
#pragma omp parallel
            function(call);
        }
    }
    return NULL;
}
