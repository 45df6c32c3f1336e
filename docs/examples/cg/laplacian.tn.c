/* Minus the 7-point Laplacian on a slab, with zeros beyond its sides. `below` and `above` are the
 * planes next to it. A step along x is weighted by `hop` and a step back by its conjugate, so the
 * operator is Hermitian, and positive definite while |hop| <= 1. */
#include <tenon/kernel.h>

#define LAPLACIAN(name, T)                                                                        \
    TN_KERNEL(name, (int64_t nx, int64_t ny, int64_t nz, T hop, TN_GLOBAL const T *below,         \
                     TN_GLOBAL const T *above, TN_GLOBAL const T *x, TN_GLOBAL T *TN_RESTRICT y)) \
    {                                                                                             \
        const T zero = tn_from_real(T, 0);                                                        \
        const int64_t plane = nx * ny;                                                            \
        TN_FOR_3D(i, j, k, nx, ny, nz) {                                                          \
            const int64_t across = j * nx + i, at = k * plane + across;                           \
            const T west = i > 0 ? x[at - 1] : zero, east = i < nx - 1 ? x[at + 1] : zero;        \
            const T south = j > 0 ? x[at - nx] : zero, north = j < ny - 1 ? x[at + nx] : zero;    \
            const T down = k > 0 ? x[at - plane] : below[across];                                 \
            const T up = k < nz - 1 ? x[at + plane] : above[across];                              \
            const T along = tn_add(tn_mul(hop, east), tn_mul(tn_conj(hop), west));                \
            const T others = tn_add(tn_add(south, north), tn_add(down, up));                      \
            y[at] = tn_sub(tn_mul(6, x[at]), tn_add(along, others));                              \
        }                                                                                         \
    }

#if TN_HAS_FP64
LAPLACIAN(real_laplacian, double)
LAPLACIAN(complex_laplacian, tn_c128)
#endif
