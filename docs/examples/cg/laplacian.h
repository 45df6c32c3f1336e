/* The application's operator: its own stencil kernel on a slab of a grid. */
#ifndef CG_LAPLACIAN_H
#define CG_LAPLACIAN_H

#include <tenon/tenon.h>

typedef struct laplacian {
    int64_t nx, ny, nz;
    tenon_arg hop;             /* a double, or a complex number for complex vectors */
    tenon_buffer below, above; /* zeros; where ranks share a grid, the neighbours' planes go here */
    tenon_kernel *kernel;
} laplacian;

/* Fills in the rest of a slab whose extents and hop are set. The device owns the planes. */
tenon_status laplacian_prepare(tenon_stream *stream, laplacian *slab);

/* y = A x. `slab` is a laplacian. */
tenon_status laplacian_apply(void *slab, tenon_stream *stream, tenon_buffer y, tenon_buffer x);

#endif
