/* What the host code and the kernels of halo.tn.c share. Kernels move words: the unsigned integers,
 * of up to 8 bytes, that a cell is made of. */
#ifndef MPI_SHAPES_H
#define MPI_SHAPES_H

#include <tenon/kernel.h>

/* The most fields that one launch moves. */
#define HALO_BATCH 8

/* A tile: the box of a field that one group moves. It begins at word `field_at` of the field, and
 * at word `packed_at` of the pack buffer, where it is contiguous with axis 0 fastest. The same tile
 * of the next field is packed `next_field` words later. A reciprocal is 2^31 over an extent,
 * rounded up, so that a multiplication and a shift divide any index in the tile exactly.
 *
 * The names of the members are part of the type, which must match that in a halo plugin of 1.0. */
TN_STRUCT(halo_tile, (int64_t field_at, packed_at, next_field, stride[3]; uint32_t reciprocal[2];
                      uint16_t extent[3], words;));

#define HALO_RECIPROCAL_BITS 31
#define HALO_MOST_TILE_WORDS (1 << HALO_RECIPROCAL_BITS / 2)

/* If an index list names a cell several times, those entries are linked into a chain. One thread
 * applies the whole chain in order, so no atomics are needed. Every entry but a chain's first holds
 * ~cell, which is negative, so that its own thread skips it. */
#define HALO_CHAIN_END (-1)

#endif
