#include "base/hash.h"

#include <stdbool.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are copied, not decoded");

static const uint64_t initial[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                                    0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                                    0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

static const uint8_t schedule[10][16] = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
    {14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
    {11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
    {7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
    {9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
    {2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
    {12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
    {13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
    {6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
    {10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0},
};

static inline uint64_t rotate(uint64_t word, int bits)
{
    return word >> bits | word << (64 - bits);
}

static inline void mix(uint64_t *a, uint64_t *b, uint64_t *c, uint64_t *d, uint64_t x, uint64_t y)
{
    *a += *b + x;
    *d = rotate(*d ^ *a, 32);
    *c += *d;
    *b = rotate(*b ^ *c, 24);
    *a += *b + y;
    *d = rotate(*d ^ *a, 16);
    *c += *d;
    *b = rotate(*b ^ *c, 63);
}

static void compress(hash_state *state, bool last)
{
    uint64_t m[16];
    uint64_t v[16];
    memcpy(m, state->block, sizeof m);
    memcpy(v, state->chain, sizeof state->chain);
    memcpy(v + 8, initial, sizeof initial);
    state->total += state->held;
    state->held = 0;
    v[12] ^= state->total;
    v[14] = last ? ~v[14] : v[14];
#pragma GCC unroll 12
    for (int round = 0; round < 12; ++round) {
        const uint8_t *s = schedule[round % 10];
        mix(&v[0], &v[4], &v[8], &v[12], m[s[0]], m[s[1]]);
        mix(&v[1], &v[5], &v[9], &v[13], m[s[2]], m[s[3]]);
        mix(&v[2], &v[6], &v[10], &v[14], m[s[4]], m[s[5]]);
        mix(&v[3], &v[7], &v[11], &v[15], m[s[6]], m[s[7]]);
        mix(&v[0], &v[5], &v[10], &v[15], m[s[8]], m[s[9]]);
        mix(&v[1], &v[6], &v[11], &v[12], m[s[10]], m[s[11]]);
        mix(&v[2], &v[7], &v[8], &v[13], m[s[12]], m[s[13]]);
        mix(&v[3], &v[4], &v[9], &v[14], m[s[14]], m[s[15]]);
    }
    for (int i = 0; i < 8; ++i)
        state->chain[i] ^= v[i] ^ v[i + 8];
}

hash_state hash_begin(void)
{
    hash_state state = {0};
    memcpy(state.chain, initial, sizeof initial);
    state.chain[0] ^= 0x01010000 | HASH_BYTES;
    return state;
}

void hash_add(hash_state *state, const void *bytes, size_t size)
{
    for (const uint8_t *next = bytes; size > 0;) {
        /* A full block waits for more input, because the last one is compressed differently. */
        if (state->held == sizeof state->block)
            compress(state, false);
        const size_t room = sizeof state->block - state->held;
        const size_t part = size < room ? size : room;
        memcpy(state->block + state->held, next, part);
        state->held += part;
        next += part;
        size -= part;
    }
}

void hash_add_field(hash_state *state, const void *bytes, size_t size)
{
    const uint64_t prefix = size;
    hash_add(state, &prefix, sizeof prefix);
    hash_add(state, bytes, size);
}

hash_digest hash_end(hash_state *state)
{
    hash_digest digest;
    memset(state->block + state->held, 0, sizeof state->block - state->held);
    compress(state, true);
    memcpy(digest.byte, state->chain, HASH_BYTES);
    return digest;
}

hash_digest hash_of(const void *bytes, size_t size)
{
    hash_state state = hash_begin();
    hash_add(&state, bytes, size);
    return hash_end(&state);
}

void hash_to_hex(hash_digest digest, char hex[HASH_HEX_BYTES])
{
    for (size_t i = 0; i < HASH_BYTES; ++i) {
        hex[2 * i] = "0123456789abcdef"[digest.byte[i] >> 4];
        hex[2 * i + 1] = "0123456789abcdef"[digest.byte[i] & 15];
    }
    hex[HASH_HEX_BYTES - 1] = '\0';
}
