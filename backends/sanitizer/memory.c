#include "memory.h"

#include "history.h"

#include <malloc.h>
#include <search.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    /* Linux allows a process 65530 mappings. Further buffers come from the cpu backend's heap. */
    MAX_MAPPINGS = 16384,
    MOST_SPACE_BITS = 44,
    LEAST_SPACE_BITS = 32
};

typedef struct mapping {
    char *base;
    size_t bytes;
} mapping;

static void *mappings; /* a tree of search.h */
static size_t mapping_count;

/* The address space of the windows, which is inaccessible where none is open. */
static char *space;
static size_t space_bytes;
static const mapping *shown[MAX_OPERANDS];

/* Mappings that overlap are equal, so one byte finds the mapping that holds it. */
static int compare(const void *first, const void *second)
{
    const mapping *a = first, *b = second;
    return (uintptr_t)a->base >= (uintptr_t)b->base + b->bytes   ? 1
           : (uintptr_t)b->base >= (uintptr_t)a->base + a->bytes ? -1
                                                                 : 0;
}

static mapping *mapping_at(uintptr_t address)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is only compared */
    mapping *const *node = tfind(&(mapping){(char *)address, 1}, &mappings, compare);
    return node ? *node : NULL;
}

static char *reserve(void *at, size_t bytes)
{
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED : 0);
    void *reserved = mmap(at, bytes, PROT_NONE, flags, -1, 0);
    return reserved == MAP_FAILED ? NULL : reserved;
}

/* Takes no more than an eighth of what "ulimit -v" allows. */
static void reserve_space(void)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    (void)getrlimit(RLIMIT_AS, &limit);
    for (int bits = MOST_SPACE_BITS; bits >= LEAST_SPACE_BITS && !space; --bits) {
        space_bytes = (size_t)1 << bits;
        if (space_bytes <= limit.rlim_cur / 8)
            space = reserve(NULL, space_bytes);
    }
}

/* Each window has an equal part of the space, and begins at an irregular place in the first half of
 * that, so that no round index leads from one window to another. */
static char *window_base(uint32_t window)
{
    const size_t part = space_bytes / MAX_OPERANDS, page_bytes = (size_t)getpagesize();
    const size_t stagger = (window + 1) * 0x9e3779b97f4a7c15U % (part / 2);
    return space + window * part + stagger / page_bytes * page_bytes;
}

static void close_window(uint32_t window)
{
    if (shown[window])
        (void)reserve(window_base(window), shown[window]->bytes);
    shown[window] = NULL;
}

uintptr_t memory_in_window(uint32_t window, uintptr_t address)
{
    const mapping *whole = mapping_at(address);
    if (whole && !space)
        reserve_space();
    if (!whole || !space || whole->bytes > space_bytes / MAX_OPERANDS / 2)
        return address;
    if (shown[window] != whole) {
        close_window(window);
        if (mremap(whole->base, 0, whole->bytes, MREMAP_MAYMOVE | MREMAP_FIXED,
                   window_base(window)) == MAP_FAILED)
            return address;
        shown[window] = whole;
    }
    return (uintptr_t)window_base(window) + (address - (uintptr_t)whole->base);
}

void memory_close(void)
{
    if (space)
        (void)munmap(space, space_bytes);
    space = NULL;
}

/* Null if it cannot be had. The caller holds the lock. */
static mapping *add_mapping(size_t bytes)
{
    mapping *self = mapping_count < MAX_MAPPINGS ? malloc(sizeof *self) : NULL;
    if (!self)
        return NULL;
    *self = (mapping){mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0),
                      bytes};
    if (self->base != MAP_FAILED && tsearch(self, &mappings, compare)) {
        ++mapping_count;
        return self;
    }
    if (self->base != MAP_FAILED)
        (void)munmap(self->base, bytes);
    free(self);
    return NULL;
}

tenon_status checked_memory_allocate(tenon_backend_device *device, uint64_t bytes, void **base)
{
    sanitizer_lock();
    const bool fits =
        bytes <= device->memory_bytes && device->held_bytes <= device->memory_bytes - bytes;
    const mapping *added = fits ? add_mapping(bytes) : NULL;
    if (added) {
        *base = added->base;
        device->held_bytes += bytes;
    }
    sanitizer_unlock();
    return added ? TENON_OK : memory_allocate(device, bytes, base);
}

static void forget(piece part)
{
    history_forget(part);
    piece_set_written(part);
}

static void forget_range(void *range)
{
    const mapping *self = range;
    pages_visit((uintptr_t)self->base, self->bytes, forget);
}

static void remove_mapping(mapping *self)
{
    for (uint32_t window = 0; window < MAX_OPERANDS; ++window) {
        if (shown[window] == self)
            close_window(window);
    }
    (void)tdelete(self, &mappings, compare);
    --mapping_count;
    (void)munmap(self->base, self->bytes);
    free(self);
}

void checked_memory_release(tenon_backend_device *device, void *base)
{
    sanitizer_lock();
    mapping *own = mapping_at((uintptr_t)base);
    const size_t bytes = own ? own->bytes : malloc_usable_size(base);
    /* A mapping has its last page to itself. */
    mapping whole = {base, own ? (bytes + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES : bytes};
    (void)sanitizer_try(forget_range, &whole);
    if (own) {
        device->held_bytes -= bytes;
        remove_mapping(own);
    } else {
        memory_release(device, base);
    }
    sanitizer_unlock();
}

static tenon_status try_locked(void (*work)(void *), mapping range)
{
    sanitizer_lock();
    const tenon_status status = sanitizer_try(work, &range);
    sanitizer_unlock();
    return status;
}

/* The pool has ordered the block's earlier users before its new one. */
static void renew_range(void *range)
{
    const mapping *self = range;
    EACH_PIECE(part, done, (uintptr_t)self->base, self->bytes) {
        history_forget(part);
        piece_set_unwritten(part);
    }
}

tenon_status memory_begin_buffer(tenon_backend_device *device, void *base, uint64_t bytes)
{
    (void)device;
    return try_locked(renew_range, (mapping){base, bytes});
}

static void write_range(void *range)
{
    const mapping *self = range;
    pages_visit((uintptr_t)self->base, self->bytes, piece_set_written);
}

tenon_status memory_hand_out(tenon_backend_device *device, tenon_memory place, uint64_t bytes)
{
    (void)device;
    return try_locked(write_range, (mapping){(char *)place.base + place.offset_bytes, bytes});
}

void memory_tidy(void *base, uint64_t bytes)
{
    sanitizer_lock();
    pages_visit((uintptr_t)base, bytes, history_prune);
    sanitizer_unlock();
}
