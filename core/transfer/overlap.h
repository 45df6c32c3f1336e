/* Whether a strided copy overlaps itself. Both tests are exact for boxes of one dense array. For
 * strides that interleave too finely to decide, they err towards "overlaps". */
#ifndef CORE_TRANSFER_OVERLAP_H
#define CORE_TRANSFER_OVERLAP_H

#include "transfer/walk.h"

/* Whether the copy writes some byte twice. The walk was simplified for its target. */
bool overlap_in_target(const struct walk *walk);

/* Whether the copy writes a byte that it also reads, when the source's base lies `distance` bytes
 * after the target's. */
bool overlap_of_sides(const struct walk *walk, int64_t distance);

#endif
