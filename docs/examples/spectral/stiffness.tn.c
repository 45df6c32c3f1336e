/* The Laplacian of the spectral-element method, for polynomials of degree ORDER. */

/* A variant of this kernel would need more registers than RESIDENT leaves it. */
#define TN_NO_VARIANTS
#include <tenon/kernel.h>

/* An element has N x N x N nodes, whose indices i, j and k run along its axes r, s and t. */
#define N (ORDER + 1)
#define NODES (N * N * N)

/* So many groups of a GPU's multiprocessor leave each item the registers for its two columns. */
#define RESIDENT (N <= 8 ? 12 : N <= 12 ? 3 : N <= 16 ? 2 : 1)

#if TN_HAS_FP64
/* w = D' G D u in each element. D takes the gradient along r, s and t, by the N x N matrix
 * `derivative`. G is a symmetric 3 x 3 matrix at each node, which holds the element's shape and the
 * node's weight. `metric` has its entries rr, rs, rt, ss, st and tt, as six arrays for each
 * element.
 *
 * An item keeps the column of nodes above (i, j), and its group goes up through the planes. */
TN_KERNEL(stiffness, (int64_t elements, TN_GLOBAL const double *TN_RESTRICT derivative,
                      TN_GLOBAL const double *TN_RESTRICT metric,
                      TN_GLOBAL const double *TN_RESTRICT u, TN_GLOBAL double *TN_RESTRICT w))
{
    TN_GROUP_SIZE(N * N, RESIDENT);
    TN_SHARED double d[N][N], transposed[N][N], plane[N][N], flux_r[N][N], flux_s[N][N];
    TN_GROUPS(e, elements) {
        TN_PER_ITEM double column[N], sum[N];
        TN_ITEMS_2D(i, j, N, N) {
            transposed[i][j] = d[j][i] = derivative[j * N + i];
            TN_UNROLL
            for (int k = 0; k < N; ++k)
                column[k] = u[e * NODES + (k * N + j) * N + i];
        }
        TN_UNROLL
        for (int k = 0; k < N; ++k) {
            TN_ITEMS_2D(i, j, N, N)
                plane[j][i] = column[k];
            tn_barrier();
            TN_ITEMS_2D(i, j, N, N) {
                TN_GLOBAL const double *g = metric + 6 * e * NODES + (k * N + j) * N + i;
                const double rr = g[0], rs = g[NODES], rt = g[2 * NODES];
                const double ss = g[3 * NODES], st = g[4 * NODES], tt = g[5 * NODES];
                double u_r = 0, u_s = 0, u_t = 0;
                TN_UNROLL
                for (int m = 0; m < N; ++m) {
                    u_r += transposed[m][i] * plane[j][m];
                    u_s += d[j][m] * plane[m][i];
                    u_t += d[k][m] * column[m];
                }
                flux_r[j][i] = rr * u_r + rs * u_s + rt * u_t;
                flux_s[j][i] = rs * u_r + ss * u_s + st * u_t;
                const double flux_t = rt * u_r + st * u_s + tt * u_t;
                TN_UNROLL
                for (int m = 0; m < N; ++m)
                    sum[m] += d[k][m] * flux_t;
            }
            tn_barrier();
            TN_ITEMS_2D(i, j, N, N) {
                double along_r = 0, along_s = 0;
                TN_UNROLL
                for (int m = 0; m < N; ++m) {
                    along_r += d[m][i] * flux_r[j][m];
                    along_s += transposed[j][m] * flux_s[m][i];
                }
                sum[k] += along_r + along_s;
            }
        }
        TN_ITEMS_2D(i, j, N, N) {
            TN_UNROLL
            for (int k = 0; k < N; ++k)
                w[e * NODES + (k * N + j) * N + i] = sum[k];
        }
    }
}
#endif
