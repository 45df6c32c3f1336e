/* The cache as one compilation uses it. Nothing here fails: a fault is logged, and is a miss. */
#ifndef CORE_JIT_CACHE_CACHE_H
#define CORE_JIT_CACHE_CACHE_H

#include "base/hash.h"
#include "base/text.h"
#include "jit/cache/folder.h"
#include "lang/signature/token.h"

typedef struct cache {
    cache_folder folder; /* closed if the cache is off, or cannot be used */
    uint64_t limit_bytes;
    int claims; /* the descriptor that holds the claim, or -1 */
} cache;

void cache_open(cache *self);

/* Also gives up the claim. */
void cache_close(cache *self);

/* Reads the file of this key, for cache_entry_read to judge. The caller releases `bytes`. */
bool cache_fetch(const cache *self, hash_digest key, text *bytes);

/* Waits, for a bounded time, while another process claims the key, and then claims it. A claim only
 * saves work: nothing depends on having it. */
void cache_claim(cache *self, hash_digest key);

/* Makes the entry appear whole or not at all, and keeps the cache within its limit. */
void cache_publish(const cache *self, hash_digest key, span bytes);

#endif
