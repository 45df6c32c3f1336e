#include "memory/wrap.h"

#include "base/fp_modes.h"
#include "memory/buffer.h"
#include "stream/stream.h"

#include <inttypes.h>
#include <stdlib.h>

struct wrapping {
    struct allocation allocation;
    tenon_wrapped wrapped;
    uintptr_t host; /* the address of wrapped host memory; 0 for device memory */
    struct host_link {
        list link; /* in the physical device's host wrappings */
        const struct wrapping *wrapping;
    } among_hosts;
};

void allocation_set_footprint(struct allocation *allocation)
{
    const tenon_native_extension *native = allocation->physical->extension;
    allocation->space = allocation;
    if (native && allocation->base && native->memory_expose) {
        allocation->space = native->memory_expose(allocation->base);
    } else if (native && allocation->base) {
        allocation->space = allocation->physical;
        allocation->origin = (uintptr_t)allocation->base;
    }
}

/* The caller holds `wrappings_lock`. */
static void unwrap_memory(struct wrapping *self)
{
    struct physical *physical = self->allocation.physical;
    if (self->host)
        list_remove(&self->among_hosts.link);
    if (self->allocation.base && physical->extension->unwrap)
        CALL_BACKEND(physical->extension->unwrap(physical->native, &self->wrapped));
}

void wrap_release(struct allocation *allocation)
{
    struct wrapping *self = (struct wrapping *)allocation;
    struct physical *physical = allocation->physical;
    /* The application may free its host memory once this returns, so work on it must have finished.
     * A fault stays on its stream, whose owner will see it. */
    if (self->host)
        (void)physical_drain(physical);
    pthread_mutex_lock(&physical->wrappings_lock);
    unwrap_memory(self);
    pthread_mutex_unlock(&physical->wrappings_lock);

    lock_take(&physical->pool.lock);
    labels_refund(&physical->pool.labels, allocation->label, 0);
    lock_give(&physical->pool.lock);
    handle_destroy(allocation->handle);
    free(self);
}

/* A wrapping that overlaps these bytes of the host, or null. The caller holds `wrappings_lock`. */
static const struct wrapping *find_on_host(struct physical *physical, uintptr_t host,
                                           uint64_t bytes)
{
    LIST_EACH(host_link, each, &physical->host_wrappings) {
        const struct wrapping *other = each->wrapping;
        if (host < other->host + other->allocation.bytes && other->host < host + bytes)
            return other;
    }
    return NULL;
}

bool wrap_overlaps_host(struct physical *physical, const void *host, uint64_t bytes)
{
    pthread_mutex_lock(&physical->wrappings_lock);
    const bool wraps = find_on_host(physical, (uintptr_t)host, bytes) != NULL;
    pthread_mutex_unlock(&physical->wrappings_lock);
    return wraps;
}

/* A driver registers host memory by address range, so if two wrappings overlapped, ending one would
 * unmap part of the other. */
static tenon_status check_apart(struct physical *physical, uintptr_t host, uint64_t bytes)
{
    const struct wrapping *other = find_on_host(physical, host, bytes);
    if (other)
        return REFUSE("it overlaps the memory of \"%s\"; take a slice of that",
                      other->allocation.label->name);
    return TENON_OK;
}

static tenon_status wrap_memory(struct wrapping *self, void *memory, bool on_host,
                                uint32_t align_bytes)
{
    struct allocation *allocation = &self->allocation;
    struct physical *physical = allocation->physical;
    const tenon_native_extension *native = physical->extension;
    if (!memory)
        return REFUSE("the memory is null");
    if ((on_host || !native->memory_expose) && (uintptr_t)memory % align_bytes != 0)
        return REFUSE("%p is not aligned to %" PRIu32 " bytes", memory, align_bytes);
    if (on_host)
        TRY(check_apart(physical, (uintptr_t)memory, allocation->bytes));
    TRY((on_host ? native->wrap_host : native->wrap_device)(physical->native, memory,
                                                            allocation->bytes, &self->wrapped));
    allocation->base = self->wrapped.base;
    allocation->align_bytes = align_bytes;
    allocation_set_footprint(allocation);
    if (native->memory_expose) {
        allocation->space = self->wrapped.whole;
        allocation->origin = self->wrapped.offset_bytes;
    }
    if (on_host) {
        self->host = (uintptr_t)memory;
        self->among_hosts.wrapping = self;
        list_push(&physical->host_wrappings, &self->among_hosts.link);
    }
    return TENON_OK;
}

/* Makes the device the allocation's owner. Its label is charged 0 bytes, since the memory is not
 * the pool's. */
static tenon_status give_to_owner(struct device *owner, const char *label,
                                  struct allocation *allocation)
{
    struct pool *pool = &owner->physical->pool;
    lock_take(&pool->lock);
    allocation->label = labels_charge(&pool->labels, label, 0);
    if (allocation->label)
        list_push(&owner->allocations, &allocation->link);
    lock_give(&pool->lock);
    return allocation->label ? TENON_OK : FAIL_NO_MEMORY();
}

static tenon_status wrap(tenon_stream *stream, const char *label, tenon_buffer *buffer,
                         void *memory, bool on_host, const char *caller)
{
    const tenon_buffer wanted = *buffer;
    const tenon_native_extension *native = NULL;
    uint64_t bytes = 0;
    *buffer = (tenon_buffer){0};
    label = label ? label : "wrapped";
    RESOLVE_FOR(caller, stream, on, HANDLE_STREAM, stream);
    TRY(native_require(&on->physical->selected, caller, &native));
    TRY(buffer_measure(label, wanted.type, wanted.count, caller, &bytes));
    struct wrapping *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    struct allocation *allocation = &self->allocation;
    *allocation = (struct allocation){.physical = on->physical, .bytes = bytes, .wraps = true};

    pthread_mutex_lock(&on->physical->wrappings_lock);
    tenon_status status = handle_create(HANDLE_BUFFER, allocation, &allocation->handle);
    if (status == TENON_OK && bytes > 0)
        status = wrap_memory(self, memory, on_host, type_find(wanted.type)->align_bytes);
    if (status == TENON_OK)
        status = give_to_owner(on->device, label, allocation);
    if (status != TENON_OK)
        unwrap_memory(self);
    pthread_mutex_unlock(&on->physical->wrappings_lock);

    if (status != TENON_OK) {
        handle_destroy(allocation->handle);
        free(self);
        return TENON_FAIL(status, "%s: cannot wrap %" PRIu64 " bytes as \"%s\" on %s: %s", caller,
                          bytes, label, physical_id(on->physical), tenon_last_error());
    }
    *buffer = wanted;
    buffer->allocation = allocation->handle;
    return TENON_OK;
}

tenon_status tenon_buffer_wrap(tenon_stream *stream, const char *label, tenon_type type,
                               int64_t count, void *native_memory, tenon_buffer *buffer)
{
    REQUIRE(buffer);
    *buffer = (tenon_buffer){.count = count, .type = type};
    return wrap(stream, label, buffer, native_memory, false, __func__);
}

tenon_status tenon_buffer_wrap_host(tenon_stream *stream, const char *label, tenon_type type,
                                    int64_t count, void *host, tenon_buffer *buffer)
{
    REQUIRE(buffer);
    *buffer = (tenon_buffer){.count = count, .type = type};
    return wrap(stream, label, buffer, host, true, __func__);
}
