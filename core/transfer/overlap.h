/* Whether a strided copy would trample on itself. Each may also say so of strides that interleave
 * too finely to tell, but is exact for boxes of one dense array. */
#ifndef CORE_TRANSFER_OVERLAP_H
#define CORE_TRANSFER_OVERLAP_H

#include "transfer/walk.h"

/* Whether it writes some byte twice. The walk was simplified for its target. */
bool overlap_in_target(const struct walk *walk);

/* Whether it writes a byte that it reads, when the source's offsets count from `distance` bytes
 * after the target's. */
bool overlap_of_sides(const struct walk *walk, int64_t distance);

#endif
