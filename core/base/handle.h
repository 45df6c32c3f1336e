/* Handles. What an application holds is never an address but a slot, a kind and a generation, so a
 * handle whose object is gone is recognised even after its memory and its slot were reused. */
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

/* From the lowest bit: the slot within its chunk, the chunk, the kind, the generation. */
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
    _Atomic uint64_t current; /* the one handle that opens it, or 0 */
    union {
        void *object;
        uint64_t next_free; /* the last handle of the next vacant slot, or 0 */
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

/* The object, or null. Takes no lock. */
static inline void *handle_find(uint64_t handle, handle_kind kind)
{
    handle_slot *slot = handle_slot_of(handle);
    if (UNLIKELY(!slot || handle_kind_of(handle) != kind ||
                 atomic_load_explicit(&slot->current, memory_order_acquire) != handle))
        return NULL;
    return slot->object;
}

/* Why handle_find gave null: sets the message, which begins with `caller`. */
tenon_status handle_explain(uint64_t handle, handle_kind kind, const char *caller)
    __attribute__((cold));

/* The same, in a form from which the compiler sees that it fails. */
static inline tenon_status handle_refuse(uint64_t handle, handle_kind kind, const char *caller)
{
    const tenon_status status = handle_explain(handle, kind, caller);
    if (status == TENON_OK)
        __builtin_unreachable();
    return status;
}

/* Declares `name` as the object of a public handle, or returns the reason that there is none. */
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

/* 0 is allowed. */
void handle_destroy(uint64_t handle);

/* An object that is recycled keeps its slot: suspending makes its handle stale, and renewing gives
 * it one that was never used. Neither takes a lock. */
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

/* Call before touching a driver. From then on a forked child's handles are all stale, and there
 * this gives TENON_ERROR_FORKED: drivers and thread pools do not survive a fork. */
tenon_status handle_guard_fork(const char *caller);

#endif
