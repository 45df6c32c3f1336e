/* Keeping the cache within its limit. */
#ifndef CORE_JIT_CACHE_TRIM_H
#define CORE_JIT_CACHE_TRIM_H

#include "jit/cache/folder.h"

/* Adds a new entry to the running count of the cache's size. Only when that passes the limit is the
 * folder listed, and old entries removed until a fifth of the limit is free. So most calls cost one
 * small write. */
void trim_after_adding(const cache_folder *folder, uint64_t added_bytes, uint64_t limit_bytes);

#endif
