/* What the plans and their kernels agree on. Kernels move words: the unsigned integers, of up to 8
 * bytes, that a cell is made of. */
#ifndef MPI_SHAPES_H
#define MPI_SHAPES_H

#include <tenon/kernel.h>

/* The fields that one launch moves. */
#define HALO_BATCH 8

/* A box of a field that one group moves. It lies in the wire without gaps, axis 0 fastest, and the
 * same box of the next field `next_field` words later. A reciprocal is 2^31 over an extent, rounded
 * up, so that multiplying by it divides any index in the tile exactly. */
TN_STRUCT(halo_tile, (int64_t field_at, wire_at, next_field, stride[3]; uint32_t reciprocal[2];
                      uint16_t extent[3], words;));

#define HALO_RECIPROCAL_BITS 31
#define HALO_MOST_TILE_WORDS (1 << HALO_RECIPROCAL_BITS / 2)

/* In an index list, the entries that name one cell form a chain, which one thread follows. All but
 * the first hold the complement of the cell. */
#define HALO_CHAIN_END (-1)

#endif
