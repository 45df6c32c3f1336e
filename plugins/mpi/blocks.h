/* How a Cartesian grid is cut into blocks. */
#ifndef MPI_BLOCKS_H
#define MPI_BLOCKS_H

#include "status.h"

enum {
    AXES = 3
};

/* Checks a grid, and gives a copy with three axes whose ranks are all chosen. */
tenon_status blocks_complete(const tenon_halo_grid *grid, int32_t size, tenon_halo_grid *complete);

tenon_status blocks_find(const tenon_halo_grid *complete, int32_t rank, tenon_halo_block *block);

/* Blocks go on past the ends of an axis, as its periodic images. These give the first cell of any
 * block, and the position of the real block that it is an image of. */
int64_t blocks_start(const tenon_halo_grid *complete, int axis, int64_t position);
int32_t blocks_wrap(const tenon_halo_grid *complete, int axis, int64_t position);

/* Refuses cuts that do not rise at this block. Only those that are used are ever read. */
tenon_status blocks_check_cuts(const tenon_halo_grid *complete, int axis, int64_t position);

#endif
