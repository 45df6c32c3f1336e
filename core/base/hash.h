/* BLAKE2b with a 256-bit result (RFC 7693), as `b2sum -l 256` computes it. */
#ifndef CORE_BASE_HASH_H
#define CORE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

enum {
    HASH_BYTES = 32,
    HASH_HEX_BYTES = 2 * HASH_BYTES + 1
};

typedef struct hash_digest {
    uint8_t byte[HASH_BYTES];
} hash_digest;

typedef struct hash_state {
    uint64_t chain[8];
    uint64_t total;
    size_t held;
    uint8_t block[128];
} hash_state;

hash_state hash_begin(void);
void hash_add(hash_state *state, const void *bytes, size_t size);

/* Adds the size and then the bytes, so that neighbouring fields cannot run together. */
void hash_add_field(hash_state *state, const void *bytes, size_t size);

hash_digest hash_end(hash_state *state);
hash_digest hash_of(const void *bytes, size_t size);
void hash_to_hex(hash_digest digest, char hex[HASH_HEX_BYTES]);

#endif
