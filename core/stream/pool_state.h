/* The data of a device's memory pool. It is declared in this layer because `struct physical` embeds
 * it; the code that works on it is in memory/. */
#ifndef CORE_STREAM_POOL_STATE_H
#define CORE_STREAM_POOL_STATE_H

#include "base/list.h"
#include "base/lock.h"

#include <pthread.h>

/* A hash table of live and peak bytes by label: see memory/labels.h. All zero is empty. */
struct labels {
    struct label **buckets;
    struct label *latest; /* the one charged last, which is tried first; or null */
    size_t bucket_count, count;
    uint64_t live_bytes, peak_bytes, live_buffers;
};

/* Where the pool's `struct allocation` records come from: see memory/slab.h. All zero is empty. */
struct slab_cache {
    struct lock lock;
    struct slab *open; /* the slab that still has unused records, or null */
    unsigned taken;    /* how many of its records were handed out */
};

/* Size classes: eight for each power of two. */
enum {
    POOL_BINS = 8 * 64
};

struct pool {
    struct lock lock;       /* guards the bins, labels and counts; never held during a wait */
    _Atomic uint64_t clock; /* a logical clock, which ticks at each free */
    uint64_t cached_bytes;  /* in the bins, or on their way back to the driver */
    bool is_exact;          /* TENON_POOL_EXACT: no block is rounded up or reused */
    struct labels labels;
    struct slab_cache slabs;
    list bins[POOL_BINS]; /* freed allocations by size class, latest first */

    /* Held while asking the driver for memory, so that no other thread takes the room that this one
     * has just made by trimming. */
    pthread_mutex_t growing;
    /* Held for a whole trim, so that a second trim returns only once the first has released its
     * blocks too. */
    pthread_mutex_t trimming;
};

#endif
