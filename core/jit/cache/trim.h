/* Keeping the cache within its limit. */
#ifndef CORE_JIT_CACHE_TRIM_H
#define CORE_JIT_CACHE_TRIM_H

#include "jit/cache/folder.h"

/* Counts a new entry. Only when the count passes the limit does it list the folder, and then it
 * frees a fifth of the limit, so that most calls cost one small write. */
void trim_after_adding(const cache_folder *folder, uint64_t added_bytes, uint64_t limit_bytes);

#endif
