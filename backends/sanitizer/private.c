#include "private.h"

enum {
    MOST_DEPTH = 64 << 20
};

static uintptr_t top;
static private_object *objects;
static size_t count, capacity;

/* For each byte from the top down, 1 more than the index of its object, or 0. */
static uint16_t *owners;
static size_t depth;

void private_start(uintptr_t stack_top)
{
    if (stack_top != top)
        private_finish();
    top = stack_top;
}

void private_finish(void)
{
    free(objects);
    free(owners);
    objects = NULL;
    owners = NULL;
    count = capacity = depth = 0;
}

const private_object *private_find(uintptr_t address)
{
    const size_t below = top - 1 - address;
    return below < depth && owners[below] ? &objects[owners[below] - 1] : NULL;
}

static void deepen(size_t needed)
{
    owners = sanitizer_need(reallocarray(owners, 2 * needed, sizeof *owners));
    memset(owners + depth, 0, (2 * needed - depth) * sizeof *owners);
    depth = 2 * needed;
}

void private_declare(const volatile void *address, size_t bytes, const char *name)
{
    const uintptr_t begin = (uintptr_t)address;
    const private_object *known = private_find(begin);
    const size_t needed = top - begin;
    if ((known && known->begin == begin && known->bytes == bytes) || needed > MOST_DEPTH ||
        bytes > needed || count == UINT16_MAX)
        return;
    if (needed > depth)
        deepen(needed);
    objects = sanitizer_grow(objects, count, &capacity, sizeof *objects);
    objects[count++] = (private_object){begin, bytes, name};
    for (size_t below = needed - bytes; below < needed; ++below)
        owners[below] = (uint16_t)count;
}
