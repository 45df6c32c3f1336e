/* The disk cache of compiled code, as one compilation uses it. No function here fails: a problem is
 * logged, and counts as a miss. */
#ifndef CORE_JIT_CACHE_CACHE_H
#define CORE_JIT_CACHE_CACHE_H

#include "base/hash.h"
#include "base/text.h"
#include "jit/cache/folder.h"
#include "lang/token/scan.h"

typedef struct cache {
    cache_folder folder; /* closed if the cache is off, or cannot be used */
    uint64_t limit_bytes;
    int claims; /* the descriptor that holds the claim, or -1 */
} cache;

void cache_open(cache *self);

/* Also gives up the claim. */
void cache_close(cache *self);

/* Reads the entry's file, unchecked: pass the bytes to cache_entry_read. False on a miss. The
 * caller releases `bytes`. */
bool cache_fetch(const cache *self, hash_digest key, text *bytes);

/* Claims the key, so that other threads and processes wait for this compilation and do not repeat
 * it. If another holds the claim, waits until that ends, the entry appears, or a timeout passes.
 * The caller may therefore be left without the claim, which costs only duplicate work. */
void cache_claim(cache *self, hash_digest key);

/* Stores the entry atomically, and keeps the cache within its limit. */
void cache_publish(const cache *self, hash_digest key, span bytes);

#endif
