/* Handles. The "pointer" that an application holds is really a number: the index of a slot in a
 * table, the kind of object, and a generation count. A slot's generation rises each time it is
 * reused, so a handle whose object is gone is recognised as stale, and is never mistaken for a
 * newer object. */
#ifndef CORE_BASE_HANDLE_H
#define CORE_BASE_HANDLE_H

#include "base/error.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef enum handle_kind {
    HANDLE_DEVICE = 1,
    HANDLE_STREAM,
    HANDLE_EVENT,
    HANDLE_BUFFER,
    HANDLE_MODULE,
    HANDLE_KERNEL,
    HANDLE_GRAPH,
    HANDLE_KINDS
} handle_kind;

/* The fields of a handle, from the lowest bit: the slot within its chunk of the table, the chunk,
 * the kind, and the generation. */
enum {
    HANDLE_SLOT_BITS = 12,
    HANDLE_CHUNK_BITS = 14,
    HANDLE_KIND_BITS = 4
};
enum {
    HANDLE_KIND_SHIFT = HANDLE_SLOT_BITS + HANDLE_CHUNK_BITS
};
#define HANDLE_GENERATION ((uint64_t)1 << (HANDLE_KIND_SHIFT + HANDLE_KIND_BITS))

typedef struct handle_slot {
    _Atomic uint64_t current; /* the only handle that is valid for this slot, or 0 */
    union {
        void *object;
        uint64_t next_free; /* in a vacant slot: the next vacant one's last handle, or 0 */
    };
} handle_slot;

extern __attribute__((visibility("hidden"))) handle_slot *_Atomic handle_chunks[];

static inline handle_slot *handle_slot_of(uint64_t handle)
{
    const size_t chunk = handle >> HANDLE_SLOT_BITS & ((1U << HANDLE_CHUNK_BITS) - 1);
    handle_slot *slots = atomic_load_explicit(&handle_chunks[chunk], memory_order_acquire);
    return slots ? &slots[handle & ((1U << HANDLE_SLOT_BITS) - 1)] : NULL;
}

static inline handle_kind handle_kind_of(uint64_t handle)
{
    return (handle_kind)(handle >> HANDLE_KIND_SHIFT & ((1U << HANDLE_KIND_BITS) - 1));
}

/* The handle's object, or null if the handle is stale or of another kind. Takes no lock. */
static inline void *handle_find(uint64_t handle, handle_kind kind)
{
    handle_slot *slot = handle_slot_of(handle);
    if (UNLIKELY(!slot || handle_kind_of(handle) != kind ||
                 atomic_load_explicit(&slot->current, memory_order_acquire) != handle))
        return NULL;
    return slot->object;
}

/* Call when handle_find gave null. Sets a message that begins with `caller` and says why, and gives
 * the status. */
tenon_status handle_explain(uint64_t handle, handle_kind kind, const char *caller)
    __attribute__((cold));

/* handle_explain, wrapped so that the compiler and analysers know that it never gives TENON_OK. */
static inline tenon_status handle_refuse(uint64_t handle, handle_kind kind, const char *caller)
{
    const tenon_status status = handle_explain(handle, kind, caller);
    if (status == TENON_OK)
        __builtin_unreachable();
    return status;
}

/* Declares `struct tag *name` as the object of a public handle. If there is none, it returns from
 * the enclosing function with the reason. */
#define RESOLVE(tag, name, kind, pointer) RESOLVE_FOR(__func__, tag, name, kind, pointer)

/* The same in a helper of the public function `caller`. */
#define RESOLVE_FOR(caller, tag, name, kind, pointer)                 \
    struct tag *const name = handle_find((uintptr_t)(pointer), kind); \
    if (UNLIKELY(!(name)))                                            \
    return handle_refuse((uintptr_t)(pointer), kind, caller)

/* For calls that give no status: the object of a public handle, or null with the message set. */
static inline void *handle_resolve(const void *pointer, handle_kind kind, const char *caller)
{
    void *object = handle_find((uintptr_t)pointer, kind);
    if (UNLIKELY(!object))
        (void)handle_explain((uintptr_t)pointer, kind, caller);
    return object;
}

/* A handle in the shape of the opaque pointer that the public API gives out. */
static inline void *handle_pointer(uint64_t handle)
{
    return (void *)(uintptr_t)handle; /* NOLINT(performance-no-int-to-ptr) */
}

tenon_status handle_create(handle_kind kind, void *object, uint64_t *handle);

/* Makes the handle stale, and frees its slot. 0 is allowed. */
void handle_destroy(uint64_t handle);

/* For an object that is recycled, such as a block of the pool, and keeps its slot meanwhile.
 * Suspending makes its handle stale, and renewing gives it a handle of the next generation. Neither
 * takes a lock. */
static inline void handle_suspend(uint64_t handle)
{
    atomic_store_explicit(&handle_slot_of(handle)->current, 0, memory_order_release);
}

static inline uint64_t handle_renew(uint64_t handle)
{
    handle += HANDLE_GENERATION;
    atomic_store_explicit(&handle_slot_of(handle)->current, handle, memory_order_release);
    return handle;
}

/* Call before the first use of a driver, since drivers and thread pools do not survive a fork. In a
 * child that is forked afterwards, every handle is stale and this function gives
 * TENON_ERROR_FORKED. */
tenon_status handle_guard_fork(const char *caller);

#endif
