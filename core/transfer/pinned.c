#include "transfer/pinned.h"

#include "base/fp_modes.h"
#include "stream/device.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>

enum {
    PINNED_ALIGNMENT = 64
};

struct pinned {
    struct owned owned;
    struct device *device;
    void *host, *base;
    uint64_t bytes;
};

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static void *blocks; /* a search tree of every device's blocks, by address */

/* Blocks that overlap compare as equal, so a key of one byte finds the block that holds it. */
static int compare(const void *first, const void *second)
{
    const struct pinned *a = first;
    const struct pinned *b = second;
    const uintptr_t p = (uintptr_t)a->host;
    const uintptr_t q = (uintptr_t)b->host;
    return p < q ? -(q - p >= a->bytes) : p - q >= b->bytes;
}

/* The caller holds the lock. */
static struct pinned *find(const void *host)
{
    const struct pinned key = {.host = (void *)host, .bytes = 1};
    struct pinned *const *node = (struct pinned *const *)tfind(&key, &blocks, compare);
    return node ? *node : NULL;
}

tenon_status pinned_obtain(struct physical *physical, uint64_t bytes, void **host, void **base)
{
    *base = NULL;
    void *memory = NULL;
    tenon_status status = TENON_OK;
    if (physical->backend->host_allocate)
        status =
            CALL_BACKEND(physical->backend->host_allocate(physical->native, bytes, &memory, base));
    else if (posix_memalign(&memory, PINNED_ALIGNMENT, bytes) != 0)
        status = FAIL_NO_MEMORY();
    *host = status == TENON_OK ? memory : NULL;
    if (status != TENON_OK)
        tenon_error_set("cannot pin %" PRIu64 " bytes of host memory for %s: %s", bytes,
                        physical_id(physical), tenon_last_error());
    return status;
}

void pinned_release(struct physical *physical, void *host)
{
    if (host && physical->backend->host_allocate)
        CALL_BACKEND(physical->backend->host_release(physical->native, host));
    else
        free(host);
}

tenon_status pinned_locate(const struct physical *physical, const void *host, uint64_t bytes,
                           const char *caller, struct pinning *pinning)
{
    pthread_rwlock_rdlock(&lock);
    const struct pinned *block = find(host);
    const uint64_t whole = block ? block->bytes : 0;
    const uint64_t offset = block ? (uintptr_t)host - (uintptr_t)block->host : 0;
    pinning->is_pinned = block && block->device->physical == physical;
    pinning->place = (tenon_memory){pinning->is_pinned ? block->base : NULL, offset};
    pthread_rwlock_unlock(&lock);
    if (block && bytes > whole - offset)
        return REFUSE("%s: the host array, %" PRIu64 " bytes from byte %" PRIu64
                      " of a block of pinned memory, runs past that block's %" PRIu64 " bytes",
                      caller, bytes, offset, whole);
    return TENON_OK;
}

tenon_status pinned_refuse(const struct physical *physical, const char *caller)
{
    return REFUSE("%s: the host array is not pinned memory of %s, or that was freed\n"
                  "allocate it with tenon_pinned_alloc, or use the call without _async",
                  caller, physical_id(physical));
}

static void destroy(struct owned *owned)
{
    struct pinned *self = (struct pinned *)owned;
    pthread_rwlock_wrlock(&lock);
    tdelete(self, &blocks, compare);
    pthread_rwlock_unlock(&lock);
    /* Any stream may still be using the memory. A fault stays on its stream, whose owner will see
     * it. */
    (void)physical_drain(self->device->physical);
    pinned_release(self->device->physical, self->host);
    free(self);
}

tenon_status tenon_pinned_alloc(tenon_device *device, size_t bytes, void **host)
{
    REQUIRE(host);
    *host = NULL;
    RESOLVE(device, owner, HANDLE_DEVICE, device);
    if (bytes == 0)
        return TENON_OK;
    struct pinned *self = malloc(sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    *self = (struct pinned){.device = owner, .bytes = bytes};
    tenon_status status = pinned_obtain(owner->physical, bytes, &self->host, &self->base);
    pthread_rwlock_wrlock(&lock);
    if (status == TENON_OK && !tsearch(self, &blocks, compare))
        status = FAIL_NO_MEMORY();
    pthread_rwlock_unlock(&lock);
    if (status != TENON_OK) {
        pinned_release(owner->physical, self->host);
        free(self);
        return status;
    }
    device_own(owner, &self->owned, destroy);
    *host = self->host;
    return TENON_OK;
}

tenon_status tenon_pinned_free(tenon_device *device, void *host)
{
    if (!host)
        return TENON_OK;
    RESOLVE(device, through, HANDLE_DEVICE, device);
    pthread_rwlock_rdlock(&lock);
    struct pinned *self = find(host);
    const bool fits = self && self->host == host && self->device->physical == through->physical;
    pthread_rwlock_unlock(&lock);
    if (!fits)
        return REFUSE("%s: %p is not what tenon_pinned_alloc gave for %s, or it was freed",
                      __func__, host, physical_id(through->physical));
    device_discard(self->device, &self->owned);
    return TENON_OK;
}
