/* A slab allocator for the pool's `struct allocation` records. From malloc one at a time, they
 * would lie scattered among the driver's own data, a few to a page, and a launch or replay that
 * visits many would miss the TLB for each. Any thread may allocate and free records. */
#ifndef CORE_MEMORY_SLAB_H
#define CORE_MEMORY_SLAB_H

#include "stream/pool_state.h"

struct allocation;

/* A record that is all zero except for its `slab`, or null if the host has no memory. */
struct allocation *slab_allocate(struct slab_cache *self);

/* Records are not reused. A slab goes back to the C library once all its records are freed. */
void slab_free(struct allocation *record);

void slab_cache_destroy(struct slab_cache *self);

#endif
