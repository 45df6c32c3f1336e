#include "base/handle.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    CHUNK_SLOTS = 1 << HANDLE_SLOT_BITS,
    MAX_SLOTS = 1 << HANDLE_KIND_SHIFT
};

/* Chunks are never freed or moved, which is what lets handle_find go without a lock. */
handle_slot *_Atomic handle_chunks[1 << HANDLE_CHUNK_BITS];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint32_t slots_used;
static uint64_t first_free;
static atomic_bool watching, forked;

static const char *const kind_names[HANDLE_KINDS] = {
    [HANDLE_DEVICE] = "device", [HANDLE_STREAM] = "stream", [HANDLE_EVENT] = "event",
    [HANDLE_BUFFER] = "buffer", [HANDLE_MODULE] = "module", [HANDLE_KERNEL] = "kernel",
    [HANDLE_GRAPH] = "graph",
};

static tenon_status refuse_forked(const char *caller)
{
    return TENON_FAIL(TENON_ERROR_FORKED,
                      "%s: this process was forked after its parent opened a device\n"
                      "fork before the first tenon_device_open, or call exec in the child",
                      caller);
}

tenon_status handle_explain(uint64_t handle, handle_kind kind, const char *caller)
{
    const char *wanted = kind_names[kind];
    const handle_kind found = handle_kind_of(handle);
    if (forked)
        return refuse_forked(caller);
    if (handle == 0)
        return REFUSE("%s: the %s is null", caller, wanted);
    if (!handle_slot_of(handle) || found == 0 || found >= HANDLE_KINDS)
        return TENON_FAIL(TENON_ERROR_STALE_HANDLE, "%s: the %s did not come from Tenon", caller,
                          wanted);
    if (found != kind)
        return TENON_FAIL(TENON_ERROR_STALE_HANDLE, "%s: the %s is really a handle of kind %s",
                          caller, wanted, kind_names[found]);
    return TENON_FAIL(TENON_ERROR_STALE_HANDLE, "%s: the %s was %s", caller, wanted,
                      kind == HANDLE_DEVICE   ? "closed"
                      : kind == HANDLE_BUFFER ? "freed, or its device closed"
                      : kind == HANDLE_MODULE || kind == HANDLE_KERNEL
                          ? "unloaded, or its device closed"
                          : "destroyed, or its device closed");
}

/* Takes a vacant slot, and gives the last handle that it had, from which the next generation is
 * counted. The caller holds the lock. */
static tenon_status take_slot(uint64_t *last)
{
    if (first_free) {
        *last = first_free;
        first_free = handle_slot_of(first_free)->next_free;
        return TENON_OK;
    }
    if (slots_used == MAX_SLOTS)
        return TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "more than %d objects are alive", MAX_SLOTS);
    if (slots_used % CHUNK_SLOTS == 0) {
        handle_slot *chunk = calloc(CHUNK_SLOTS, sizeof *chunk);
        if (!chunk)
            return FAIL_NO_MEMORY();
        handle_chunks[slots_used / CHUNK_SLOTS] = chunk;
    }
    *last = slots_used++;
    return TENON_OK;
}

tenon_status handle_create(handle_kind kind, void *object, uint64_t *handle)
{
    uint64_t last = 0;
    pthread_mutex_lock(&lock);
    const tenon_status status = take_slot(&last);
    pthread_mutex_unlock(&lock);
    TRY(status);
    last ^= (uint64_t)(handle_kind_of(last) ^ kind) << HANDLE_KIND_SHIFT;
    handle_slot_of(last)->object = object;
    *handle = handle_renew(last);
    return TENON_OK;
}

void handle_destroy(uint64_t handle)
{
    if (!handle)
        return;
    handle_suspend(handle);
    pthread_mutex_lock(&lock);
    handle_slot_of(handle)->next_free = first_free;
    first_free = handle;
    pthread_mutex_unlock(&lock);
}

static void forget_all_in_child(void)
{
    /* The chunks are parked here, so that a leak checker does not report them when the child
     * exits. */
    __attribute__((used)) static handle_slot *forgotten[MAX_SLOTS / CHUNK_SLOTS];
    forked = true;
    for (size_t i = 0; i < MAX_SLOTS / CHUNK_SLOTS && handle_chunks[i]; ++i)
        forgotten[i] = atomic_exchange(&handle_chunks[i], NULL);
}

tenon_status handle_guard_fork(const char *caller)
{
    if (forked)
        return refuse_forked(caller);
    /* Two threads may both register the handler, which does no harm. */
    if (!watching && pthread_atfork(NULL, NULL, forget_all_in_child) != 0)
        return FAIL_NO_MEMORY();
    watching = true;
    return TENON_OK;
}
