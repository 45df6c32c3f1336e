#include <tenon/kernel.h>
#include <tenon/kernel/array.h>

#if TN_HAS_FP64
/* The seven-point Laplacian of each field of each block, in the cells of `box`. The indices are
 * those of the Fortran program, and neighbouring items take neighbouring blocks. */
TN_KERNEL(laplacian, (tn_layout box, TN_GLOBAL const double *u, TN_GLOBAL double *out))
{
    const int64_t nx = box.extent[1], ny = box.extent[2], nz = box.extent[3];
    TN_FOR_3D(block, field, cell, box.extent[4], box.extent[0], nx * ny * nz) {
        const int64_t f = box.lower[0] + field, b = box.lower[4] + block;
        const int64_t i = box.lower[1] + cell % nx;
        const int64_t j = box.lower[2] + cell / nx % ny;
        const int64_t k = box.lower[3] + cell / nx / ny;
        const double x = u[tn_at(box, f, i - 1, j, k, b)] + u[tn_at(box, f, i + 1, j, k, b)];
        const double y = u[tn_at(box, f, i, j - 1, k, b)] + u[tn_at(box, f, i, j + 1, k, b)];
        const double z = u[tn_at(box, f, i, j, k - 1, b)] + u[tn_at(box, f, i, j, k + 1, b)];
        out[tn_at(box, f, i, j, k, b)] = x + y + z - 6 * u[tn_at(box, f, i, j, k, b)];
    }
}
#endif
