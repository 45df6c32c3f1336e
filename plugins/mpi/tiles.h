/* Cutting the boxes of a grid's plan into the tiles that its kernels move. */
#ifndef MPI_TILES_H
#define MPI_TILES_H

#include "blocks.h"
#include "plan.h"

/* Cells of this rank's padded block that travel to or from one rank. */
typedef struct box {
    int rank;
    int64_t order; /* its place in the message, which both ends work out alike */
    int64_t first[AXES], cells[AXES];
    uint64_t digest; /* a hash of its place in the whole grid */
} box;

static inline int64_t box_cells(const box *self)
{
    return self->cells[0] * self->cells[1] * self->cells[2];
}

/* Uploads the tiles of the side `which`, given its boxes sorted by rank. */
tenon_status tiles_make(plan *self, int which, const box *boxes, size_t count,
                        const int64_t padded[AXES]);

#endif
