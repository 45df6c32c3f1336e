/* Pinned host memory for staged messages. Pinning is slow, so a destroyed plan leaves its block in
 * a small cache for the next plan. */
#ifndef MPI_PINNED_H
#define MPI_PINNED_H

#include "status.h"

typedef struct pinned_block {
    char *memory;
    size_t bytes;
} pinned_block;

enum {
    PINNED_CACHE_BLOCKS = 4
};

typedef struct pinned_cache {
    pinned_block blocks[PINNED_CACHE_BLOCKS];
    int oldest;
} pinned_cache;

/* A block of at least `bytes`, which is not 0. */
tenon_status pinned_take(pinned_cache *cache, tenon_device *device, size_t bytes,
                         pinned_block *block);

/* Puts a block, which no transfer may still use, in the cache. An empty block is ignored. */
tenon_status pinned_give_back(pinned_cache *cache, tenon_device *device, pinned_block block);

tenon_status pinned_release(pinned_cache *cache, tenon_device *device);

#endif
