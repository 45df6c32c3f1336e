#include "arena.h"

#include "sanitizer.h"

enum {
    CHUNK_BYTES = 96 << 10
};

typedef struct chunk {
    struct chunk *earlier;
    char bytes[CHUNK_BYTES];
} chunk;

static chunk *latest, *spare;
static size_t used;

static void move_chunk(chunk **to, chunk **from)
{
    chunk *moved = *from;
    *from = moved->earlier;
    moved->earlier = *to;
    *to = moved;
}

void *arena_take(size_t bytes)
{
    if (!latest || used + bytes > CHUNK_BYTES) {
        if (!spare) {
            spare = sanitizer_need(malloc(sizeof *spare));
            spare->earlier = NULL;
        }
        move_chunk(&latest, &spare);
        used = 0;
    }
    used += bytes;
    return memset(latest->bytes + used - bytes, 0, bytes);
}

void arena_clear(void)
{
    while (latest)
        move_chunk(&spare, &latest);
}

void arena_close(void)
{
    while (spare) {
        chunk *earlier = spare->earlier;
        free(spare);
        spare = earlier;
    }
}
