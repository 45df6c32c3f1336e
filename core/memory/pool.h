/* The stream-ordered memory pool of a physical device, like the one behind cudaMallocAsync.
 *
 * An allocation remembers which streams have used it. Freeing it does not wait for them: it goes
 * into a bin, stamped with the pool's clock. It can be reused at once by a stream that was its only
 * user, and by any stream once each user has been waited for since the stamp. When too many blocks
 * are still busy, one is handed out anyway, and submit/order.h makes each stream that is given work
 * on it wait for the previous users first.
 *
 * So the pool itself submits nothing, and its lock is never held during a wait or a driver call:
 * other threads go on freeing and reusing memory meanwhile. */
#ifndef CORE_MEMORY_POOL_H
#define CORE_MEMORY_POOL_H

#include "memory/labels.h"
#include "memory/slab.h"
#include "stream/pool_state.h"

#include <stdatomic.h>
#include <stdbool.h>

struct physical;
struct stream;

/* One block of device memory: from the driver, or wrapped round the application's own. */
struct allocation {
    list link; /* in its owner's allocations while it is live, and in a bin once it is freed */
    uint64_t handle;
    struct physical *physical;
    void *base;                     /* null if the capacity is 0 */
    uint64_t bytes, capacity_bytes; /* what was asked for, and what the block can hold */
    struct label *label;
    /* The set of streams that have used the block since it was allocated. Each already comes after
     * the previous users, so it may be given more work on the block with no further check. */
    _Atomic uint64_t users;
    /* The block starts at byte `origin` of `space`: see `struct footprint` in memory/buffer.h. */
    const void *space;
    uint64_t origin;
    bool wraps;           /* the memory is the application's, and never enters a bin */
    uint32_t align_bytes; /* if it wraps: the alignment of the type that it was wrapped as */
    uint64_t freed_at;    /* the pool's clock when it was last freed */
    /* The set of streams that may still have work queued on the block from before `freed_at`. A
     * stream must wait for these before it joins `users`. */
    uint64_t previous_users;
    struct slab *slab; /* the one that holds this record; null if it wraps */
};

void pool_init(struct pool *pool);

/* The caller has freed every allocation, and the device is idle. */
void pool_destroy(struct physical *physical);

/* The allocation belongs to the stream's device, which frees it on closing. */
tenon_status pool_allocate(struct stream *stream, const char *label, uint64_t bytes,
                           struct allocation **allocation);

/* Makes the handle stale. The memory is reused only after the work that was submitted on it, and
 * the work now on `stream`. False if another thread freed `handle` first. */
bool pool_free(struct stream *stream, struct allocation *allocation, uint64_t handle);

/* Makes the handle stale as freeing would, but keeps the allocation alive under a new handle, which
 * it gives. 0 if another thread freed `handle` first. */
uint64_t pool_hand_over(struct stream *stream, struct allocation *allocation, uint64_t handle);

/* Frees what a closing device still owns. */
void pool_free_all(struct physical *physical, list *allocations);

/* Memory straight from the driver, which the caller releases through the backend. The pool only
 * gives up its cached blocks if the driver has no room. */
tenon_status pool_allocate_raw(struct physical *physical, const char *label, uint64_t bytes,
                               void **base);

/* Waits for the device, and gives every cached block back to the driver. */
tenon_status pool_trim(struct physical *physical);

/* For other driver calls that take device memory, such as loading an image. If `status` says that
 * memory ran out and the pool has cached blocks, this trims it and gives true: try the call again.
 * If the trim fails, its failure replaces `status`. */
bool pool_reclaim_for_retry(struct physical *physical, tenon_status *status);

#endif
