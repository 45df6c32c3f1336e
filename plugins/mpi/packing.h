/* Launching the kernels that move values between the fields and the pack buffer. They copy words:
 * the widest unsigned integers, of up to 8 bytes, that an element divides into. */
#ifndef MPI_PACKING_H
#define MPI_PACKING_H

#include "plan.h"

/* Chooses the plan's type of word, and finds the kernels for it. */
tenon_status packing_prepare(plan *self);

/* Finds the kernel for TENON_HALO_ADD, or says why the type has none. */
tenon_status packing_prepare_to_add(plan *self);

/* The most words that one tile may hold, if its rows have `adjacent_words` contiguous words. */
int64_t packing_tile_words(const plan *self, int64_t adjacent_words);

/* Both use the plan's stream, mode and fields. */
tenon_status packing_pack(plan *self);
tenon_status packing_unpack(plan *self);

#endif
