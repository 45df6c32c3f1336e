/* Launching the kernels that move values between the fields and the wire. */
#ifndef MPI_PACKING_H
#define MPI_PACKING_H

#include "plan.h"

/* Chooses the plan's words, and finds its kernels. */
tenon_status packing_prepare(plan *self);

/* Finds the kernel that adds, or says why there is none. */
tenon_status packing_prepare_to_add(plan *self);

/* The most words in one tile, whose rows have this many in a run. */
int64_t packing_tile_words(const plan *self, int64_t adjacent_words);

/* Both use the plan's stream, mode and fields. */
tenon_status packing_pack(plan *self);
tenon_status packing_unpack(plan *self);

#endif
