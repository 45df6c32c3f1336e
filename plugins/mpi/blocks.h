/* How a Cartesian grid is cut into blocks. */
#ifndef MPI_BLOCKS_H
#define MPI_BLOCKS_H

#include "status.h"

enum {
    AXES = 3
};

/* Checks the caller's grid, and gives a complete copy: one with three axes, and with the number of
 * ranks chosen along each. */
tenon_status blocks_complete(const tenon_halo_grid *grid, int32_t size, tenon_halo_grid *complete);

tenon_status blocks_find(const tenon_halo_grid *complete, int32_t rank, tenon_halo_block *block);

/* A position may lie beyond the ends of an axis, where it names a periodic image of a real block.
 * blocks_start gives the first cell of the block or image, and blocks_wrap the position of the real
 * block. */
int64_t blocks_start(const tenon_halo_grid *complete, int axis, int64_t position);
int32_t blocks_wrap(const tenon_halo_grid *complete, int axis, int64_t position);

/* Refuses a block whose cuts are out of order or out of range. A rank checks only the blocks that
 * it uses, so its work does not grow with the number of ranks. */
tenon_status blocks_check_cuts(const tenon_halo_grid *complete, int axis, int64_t position);

#endif
