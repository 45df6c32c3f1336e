/* The stream-ordered pool of a physical device.
 *
 * An allocation remembers which streams used it, and the pool's clock when it was freed. It can be
 * reused at once by its only user, and by anyone once each user has been waited for since. Failing
 * that, the new user's stream is made to follow the old ones.
 *
 * The pool's lock is not held while the driver allocates or releases memory, nor while a trim waits
 * for the device, so other threads go on freeing and reusing meanwhile. */
#ifndef CORE_MEMORY_POOL_H
#define CORE_MEMORY_POOL_H

#include "base/list.h"
#include "base/lock.h"
#include "memory/labels.h"
#include "memory/sheets.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

struct physical;
struct stream;

/* One block from the driver. */
struct allocation {
    list link; /* in its owner's allocations, or in a bin */
    uint64_t handle;
    struct physical *physical;
    void *base; /* null if the capacity is 0 */
    uint64_t bytes, capacity_bytes;
    struct label *label;
    _Atomic uint64_t users; /* the bits of streams */
    const void *space;      /* with `origin`, where the base lies: see region_footprint */
    uint64_t origin;
    bool wraps;           /* the memory is the application's, and never enters a bin */
    uint32_t align_bytes; /* of the elements that it was wrapped as */
    uint64_t freed_at;
    uint64_t heir; /* the bit of the stream that its earlier life's work is ordered before, or 0 */
    struct sheet *sheet; /* that holds this record; null if it wraps */
};

/* Eight to each power of two. */
enum {
    POOL_BINS = 8 * 64
};

struct pool {
    struct lock lock;
    _Atomic uint64_t clock; /* counts frees */
    uint64_t cached_bytes;  /* in the bins, or on their way back to the driver */
    struct labels labels;
    struct sheets sheets;
    list bins[POOL_BINS]; /* of freed allocations, latest first */

    pthread_mutex_t growing;  /* so that the room which a thread makes is not taken by another */
    pthread_mutex_t trimming; /* so that a trim returns only once an earlier one has released too */
};

void pool_init(struct pool *pool);

/* Nothing is live, and the device is idle. */
void pool_destroy(struct physical *physical);

/* The stream's device owns the allocation. */
tenon_status pool_allocate(struct stream *stream, const char *label, uint64_t bytes,
                           struct allocation **allocation);

/* Makes the handle stale. The memory is reused only after the work that was submitted on it, and
 * the work now on `stream`. False if another thread freed `handle` first. */
bool pool_free(struct stream *stream, struct allocation *allocation, uint64_t handle);

/* Makes the handle stale as freeing would, but keeps the allocation alive under a new one, which it
 * gives. 0 if another thread freed `handle` first. */
uint64_t pool_hand_over(struct stream *stream, struct allocation *allocation, uint64_t handle);

void pool_free_all(struct physical *physical, list *allocations);

/* Call before a stream that is not among the allocation's users is given work on it. */
tenon_status pool_add_user(struct stream *stream, struct allocation *allocation);

/* Memory straight from the driver, for which the pool makes room if it must. */
tenon_status pool_allocate_raw(struct physical *physical, const char *label, uint64_t bytes,
                               void **base);

tenon_status pool_trim(struct physical *physical);

/* Images and streams take device memory too. If `status` says that it ran out and the pool keeps
 * some, this gives that back: true means try again. A failure to do so replaces `status`. */
bool pool_makes_room(struct physical *physical, tenon_status *status);

#endif
