#include "handle.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct slot {
    void *object; /* null if the slot is free */
    uint32_t serial;
    handle_kind kind;
} slot;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static slot *slots;
static uint32_t slot_count, lowest_free, last_serial;

static bool grow(void)
{
    const uint32_t count = slot_count ? 2 * slot_count : 16;
    slot *more = realloc(slots, count * sizeof *more);
    if (!more)
        return false;
    memset(more + slot_count, 0, (count - slot_count) * sizeof *more);
    slots = more;
    slot_count = count;
    return true;
}

tenon_status handle_create(handle_kind kind, void *object, void **handle)
{
    pthread_mutex_lock(&lock);
    while (lowest_free < slot_count && slots[lowest_free].object)
        ++lowest_free;
    const bool found = lowest_free < slot_count || grow();
    if (found) {
        last_serial = last_serial % UINT32_MAX + 1;
        slots[lowest_free] = (slot){object, last_serial, kind};
        const uint64_t bits = (uint64_t)last_serial << 32 | lowest_free;
        memcpy(handle, &bits, sizeof bits);
    }
    pthread_mutex_unlock(&lock);
    return found ? TENON_OK : NO_MEMORY("a handle");
}

void handle_destroy(const void *handle)
{
    if (!handle)
        return;
    const uint32_t index = (uint32_t)(uintptr_t)handle;
    pthread_mutex_lock(&lock);
    slots[index].object = NULL;
    lowest_free = index < lowest_free ? index : lowest_free;
    pthread_mutex_unlock(&lock);
}

void *handle_find(const void *handle, handle_kind kind)
{
    const uint32_t index = (uint32_t)(uintptr_t)handle;
    void *object = NULL;
    pthread_mutex_lock(&lock);
    if (index < slot_count && slots[index].serial == (uintptr_t)handle >> 32 &&
        slots[index].kind == kind)
        object = slots[index].object;
    pthread_mutex_unlock(&lock);
    if (!object)
        tenon_error_set("the %s is %s", kind == HANDLE_COMM_CONTEXT ? "tenon_mpi" : "halo plan",
                        handle ? "stale: it was closed or destroyed, or never existed" : "null");
    return object;
}

void handle_visit(handle_kind kind, void (*visit)(void *object))
{
    pthread_mutex_lock(&lock);
    for (uint32_t i = 0; i < slot_count; ++i) {
        if (slots[i].object && slots[i].kind == kind)
            visit(slots[i].object);
    }
    pthread_mutex_unlock(&lock);
}
