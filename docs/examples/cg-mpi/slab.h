/* One rank's planes of the cube, and the operator on them. */
#ifndef CG_MPI_SLAB_H
#define CG_MPI_SLAB_H

#include "laplacian.h"
#include "problem.h"

#include <tenon/mpi.h>

typedef struct slab {
    int64_t first; /* the number of its lowest plane */
    laplacian stencil;
    tenon_halo *halo;
    tenon_buffer padded; /* a ghost plane, the search direction, and another ghost plane */
    tenon_buffer p;      /* the middle of that */
} slab;

/* Collective. The tenon_mpi and its device own all that it makes. */
tenon_status slab_create(tenon_stream *stream, tenon_mpi *mpi, const problem *cube, slab *self);

/* q = A p */
tenon_status slab_apply(tenon_stream *stream, const slab *self, tenon_buffer q);

#endif
