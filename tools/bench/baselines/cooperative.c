/* The cooperative problems as plain OpenMP, with the loops in the order that suits a CPU. */
#include "cooperative_call.h"

#include <math.h>
#include <stddef.h>

enum {
    BLOCK = 64, /* the bodies that meet another body together */
    PANEL = 128 /* the rows of b that stay in the cache during a matrix product */
};

void cooperative_nbody(const cooperative_call *call)
{
    const int64_t n = call->n;
    const float softening2 = call->softening * call->softening;
    const float(*bodies)[4] = call->in[0];
    float(*out)[3] = call->out;
#pragma omp parallel for
    for (int64_t first = 0; first < n; first += BLOCK) {
        float x[3][BLOCK] = {{0}}, a[3][BLOCK] = {{0}};
        for (int i = 0; i < BLOCK && first + i < n; ++i)
            for (int axis = 0; axis < 3; ++axis)
                x[axis][i] = bodies[first + i][axis];
        for (int64_t j = 0; j < n; ++j) {
            const float *b = bodies[j];
#pragma omp simd
            for (int i = 0; i < BLOCK; ++i) {
                const float dx = b[0] - x[0][i], dy = b[1] - x[1][i], dz = b[2] - x[2][i];
                const float inverse = 1 / sqrtf(softening2 + dx * dx + dy * dy + dz * dz);
                const float pull = b[3] * inverse * inverse * inverse;
                a[0][i] += pull * dx;
                a[1][i] += pull * dy;
                a[2][i] += pull * dz;
            }
        }
        for (int i = 0; i < BLOCK && first + i < n; ++i)
            for (int axis = 0; axis < 3; ++axis)
                out[first + i][axis] = a[axis][i];
    }
}

void cooperative_normalise(const cooperative_call *call)
{
    const float(*in)[COLUMNS] = call->in[0];
    float(*out)[COLUMNS] = call->out;
#pragma omp parallel for
    for (int64_t row = 0; row < call->n; ++row) {
        float squares = 0;
#pragma omp simd reduction(+ : squares)
        for (int i = 0; i < COLUMNS; ++i)
            squares += in[row][i] * in[row][i];
        const float scale = 1 / sqrtf(squares);
#pragma omp simd
        for (int i = 0; i < COLUMNS; ++i)
            out[row][i] = scale * in[row][i];
    }
}

static void csr(const cooperative_call *call)
{
    const int32_t *starts = call->in[0], *columns = call->in[1];
    const double *values = call->in[2], *x = call->in[3];
    double *y = call->out;
#pragma omp parallel for
    for (int64_t row = 0; row < call->n; ++row) {
        double sum = 0;
        for (int32_t k = starts[row]; k < starts[row + 1]; ++k)
            sum += values[k] * x[columns[k]];
        y[row] = sum;
    }
}

/* A CPU has no use for lanes, so one function serves every width. */
cooperative_function cooperative_csr4 __attribute__((alias("csr"))),
    cooperative_csr8 __attribute__((alias("csr"))), cooperative_csr16 __attribute__((alias("csr")));

void cooperative_sgemm(const cooperative_call *call)
{
    const int64_t n = call->n;
    const float *a = call->in[0], *b = call->in[1];
    float *c = call->out;
#pragma omp parallel for collapse(2)
    for (int64_t top = 0; top < n; top += EDGE)
        for (int64_t left = 0; left < n; left += EDGE) {
            float sum[EDGE][EDGE] = {{0}};
            for (int64_t first = 0; first < n; first += PANEL)
                for (int i = 0; i < EDGE; ++i)
                    for (int64_t k = first; k < first + PANEL; ++k) {
                        const float factor = a[(top + i) * n + k];
#pragma omp simd
                        for (int j = 0; j < EDGE; ++j)
                            sum[i][j] += factor * b[k * n + left + j];
                    }
            for (int i = 0; i < EDGE; ++i)
                for (int j = 0; j < EDGE; ++j)
                    c[(top + i) * n + left + j] = sum[i][j];
        }
}

/* One element of n x n x n nodes. It is inlined, so that n is a constant. */
static inline __attribute__((always_inline)) void
stiffness(const int n, const double d[restrict n][n], const double transposed[restrict n][n],
          const double g[restrict 6][n][n][n], const double u[restrict n][n][n],
          double w[restrict n][n][n], double flux[restrict 3][n][n][n])
{
    for (int k = 0; k < n; ++k)
        for (int j = 0; j < n; ++j) {
#pragma omp simd
            for (int i = 0; i < n; ++i) {
                double r = 0, s = 0, t = 0;
#pragma GCC unroll 16
                for (int m = 0; m < n; ++m) {
                    r += transposed[m][i] * u[k][j][m];
                    s += d[j][m] * u[k][m][i];
                    t += d[k][m] * u[m][j][i];
                }
                flux[0][k][j][i] = g[0][k][j][i] * r + g[1][k][j][i] * s + g[2][k][j][i] * t;
                flux[1][k][j][i] = g[1][k][j][i] * r + g[3][k][j][i] * s + g[4][k][j][i] * t;
                flux[2][k][j][i] = g[2][k][j][i] * r + g[4][k][j][i] * s + g[5][k][j][i] * t;
            }
        }
    for (int k = 0; k < n; ++k)
        for (int j = 0; j < n; ++j) {
#pragma omp simd
            for (int i = 0; i < n; ++i) {
                double r = 0, s = 0, t = 0;
#pragma GCC unroll 16
                for (int m = 0; m < n; ++m) {
                    r += d[m][i] * flux[0][k][j][m];
                    s += d[m][j] * flux[1][k][m][i];
                    t += d[m][k] * flux[2][m][j][i];
                }
                w[k][j][i] = r + s + t;
            }
        }
}

#define LAPLACIAN(order)                                                             \
    void cooperative_laplacian##order(const cooperative_call *call)                  \
    {                                                                                \
        enum {                                                                       \
            N = (order) + 1                                                          \
        };                                                                           \
        const double(*d)[N] = call->in[0], (*g)[6][N][N][N] = call->in[1];           \
        const double(*u)[N][N][N] = call->in[2];                                     \
        double(*w)[N][N][N] = call->out;                                             \
        _Alignas(64) double transposed[N][N];                                        \
        for (int i = 0; i < N * N; ++i)                                              \
            transposed[i % N][i / N] = d[i / N][i % N];                              \
        _Pragma("omp parallel for") for (int64_t e = 0; e < call->n; ++e)            \
        {                                                                            \
            _Alignas(64) double flux[3][N][N][N];                                    \
            stiffness(N, d, (const double(*)[N])transposed, g[e], u[e], w[e], flux); \
        }                                                                            \
    }

LAPLACIAN(7)
LAPLACIAN(11)
LAPLACIAN(15)

const char *cooperative_repeat(cooperative_function *function, const cooperative_call *call,
                               int64_t repeats)
{
    for (int64_t i = 0; i < repeats; ++i)
        function(call);
    return NULL;
}
