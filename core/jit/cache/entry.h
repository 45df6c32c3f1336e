/* The bytes of a cache entry:
 *
 *     "tenon-cache 1\n", padded with zeros to 16 bytes
 *     the checksum of all that follows it, then the key
 *     the sizes of the four fields, each in 8 bytes of the host's order
 *     the fields, each padded with 1 to 16 zeros to a multiple of 16 bytes */
#ifndef CORE_JIT_CACHE_ENTRY_H
#define CORE_JIT_CACHE_ENTRY_H

#include "base/hash.h"
#include "base/text.h"
#include "lang/token/scan.h"

#include <tenon/tenon.h>

enum {
    CACHE_ENTRY_MAX_BYTES = 1 << 30
};

typedef struct cache_entry {
    span image, tag;
    span manifest; /* and after it a zero byte and the kernels' requirements */
    span stamps;
} cache_entry;

/* `to` starts empty. The caller checks to->failed. */
void cache_entry_write(text *to, hash_digest key, const cache_entry *entry);

/* Checks and parses an entry, whose bytes may be anything. Any damage is TENON_ERROR_IO, with a
 * message that the caller puts after the entry's name. The fields point into `bytes`, and a zero
 * byte follows each. */
tenon_status cache_entry_read(span bytes, hash_digest key, cache_entry *entry);

#endif
