#include "private.h"

enum {
    MOST_DEPTH = 64 << 20,
    ARRAY_ALIGNMENT = 16 /* the most that a compiler gives an array on the stack unasked */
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

static void add(private_object added)
{
    const uintptr_t begin = added.begin;
    const size_t bytes = added.bytes;
    const private_object *known = private_find(begin);
    const size_t needed = top - begin;
    if ((known && known->begin == begin && known->bytes == bytes) || needed > MOST_DEPTH ||
        bytes > needed || count == UINT16_MAX)
        return;
    if (needed > depth)
        deepen(needed);
    objects = sanitizer_grow(objects, count, &capacity, sizeof *objects);
    objects[count++] = added;
    for (size_t below = needed - bytes; below < needed; ++below)
        owners[below] = (uint16_t)count;
}

void private_declare(const volatile void *address, size_t bytes, const char *name)
{
    add((private_object){.begin = (uintptr_t)address, .bytes = bytes, .name = name});
}

/* The gap above an array also takes the bytes that alignment has left between the two. */
void private_declare_gap(const volatile void *gap, const volatile void *array, size_t array_bytes)
{
    const uintptr_t between = (uintptr_t)gap - ((uintptr_t)array + array_bytes);
    const size_t spare = between < ARRAY_ALIGNMENT ? between : 0;
    char *begin = (char *)gap - spare;
    memset(begin, TN_GAP_FILLING, spare + TN_GAP_BYTES);
    add((private_object){(uintptr_t)begin, spare + TN_GAP_BYTES, NULL, (uintptr_t)array});
}

const private_object *private_find_overrun(uintptr_t address, size_t bytes)
{
    for (size_t done = 0; done < bytes + TN_GAP_BYTES - 1; done += TN_GAP_BYTES) {
        const private_object *found = private_find(address + (done < bytes ? done : bytes - 1));
        if (found && !found->name)
            return private_find(found->array);
    }
    return NULL;
}
