/* Pinned memory for staging. Pinning is slow, so a destroyed plan leaves its block for the next. */
#ifndef MPI_PINNED_H
#define MPI_PINNED_H

#include "status.h"

typedef struct pinned_block {
    char *memory;
    size_t bytes;
} pinned_block;

enum {
    PINNED_SPARES = 4
};

typedef struct pinned_spares {
    pinned_block blocks[PINNED_SPARES];
    int oldest;
} pinned_spares;

/* A block of at least `bytes`, which is not 0. */
tenon_status pinned_take(pinned_spares *spares, tenon_device *device, size_t bytes,
                         pinned_block *block);

/* No transfer uses the block any more. An empty one is allowed. */
tenon_status pinned_give_back(pinned_spares *spares, tenon_device *device, pinned_block block);

tenon_status pinned_release(pinned_spares *spares, tenon_device *device);

#endif
