/* Allocations that wrap the application's own device or host memory. */
#ifndef CORE_MEMORY_WRAP_H
#define CORE_MEMORY_WRAP_H

#include "memory/pool.h"

/* Sets an allocation's `space` and `origin` from its base, so that a wrapped buffer can be found to
 * overlap one of the pool's. */
void allocation_set_footprint(struct allocation *allocation);

/* Whether some buffer wraps any of these bytes of host memory. */
bool wrap_overlaps_host(struct physical *physical, const void *host, uint64_t bytes);

/* Unwraps the memory and frees the allocation. Its handle is already stale, and it is in no list of
 * allocations. This may wait for the device, so the caller must not hold the pool's lock. */
void wrap_release(struct allocation *allocation);

#endif
