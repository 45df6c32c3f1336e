#include "arena.h"

#include "sanitizer.h"

/* Below the size at which malloc maps fresh pages for every call. */
enum {
    CHUNK_BYTES = 96 << 10
};

typedef struct chunk {
    struct chunk *earlier;
    char bytes[CHUNK_BYTES];
} chunk;

static chunk *latest;
static size_t used;

void *arena_take(size_t bytes)
{
    if (!latest || used + bytes > CHUNK_BYTES) {
        chunk *added = sanitizer_need(malloc(sizeof *added));
        added->earlier = latest;
        latest = added;
        used = 0;
    }
    used += bytes;
    return memset(latest->bytes + used - bytes, 0, bytes);
}

void arena_clear(void)
{
    while (latest) {
        chunk *earlier = latest->earlier;
        free(latest);
        latest = earlier;
    }
}
