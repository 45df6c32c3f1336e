/* tenon_alloc and tenon_free: the pool, with the checks, the trace and stream capture added. */
#include "base/clock.h"
#include "base/quote.h"
#include "capture/capture.h"
#include "memory/buffer.h"
#include "trace/file.h"

#include <inttypes.h>
#include <stdio.h>

static void describe_memory(const char *category, const char *label, uint64_t bytes,
                            struct trace_description *description)
{
    description->category = category;
    quote_string(description->name, sizeof description->name, label);
    snprintf(description->details, sizeof description->details, "\"bytes\":%" PRIu64, bytes);
}

/* Adds a span that ends now to this thread's track, and a counter of the device's live bytes. */
static void trace_memory(struct physical *physical, int64_t begun,
                         const struct trace_description *description)
{
    char device[TRACE_NAME_BYTES];
    char live[48];
    lock_take(&physical->pool.lock);
    const int64_t now = clock_nanoseconds();
    const uint64_t live_bytes = physical->pool.labels.live_bytes;
    lock_give(&physical->pool.lock);
    quote_string(device, sizeof device, physical_id(physical));
    snprintf(live, sizeof live, "\"live bytes\":%" PRIu64, live_bytes);
    const int track = trace_thread_track();
    trace_add(&(struct trace_event){"X", track, description->category, description->name, begun,
                                    now, description->details});
    trace_add(&(struct trace_event){"C", track, "memory", device, now, now, live});
}

__attribute__((noinline)) static tenon_status allocate_traced(struct stream *on, const char *label,
                                                              uint64_t bytes,
                                                              struct allocation **allocation)
{
    struct trace_description description;
    const int64_t begun = clock_nanoseconds();
    TRY(pool_allocate(on, label, bytes, allocation));
    describe_memory("allocate", label, bytes, &description);
    trace_memory(on->physical, begun, &description);
    return TENON_OK;
}

__attribute__((noinline)) static bool
free_recorded_or_traced(struct stream *on, const struct region *whole, uint64_t handle)
{
    /* Wrapped memory is the application's to release, so a graph cannot keep it alive. */
    if (!whole->allocation->wraps && capture_retain(on, whole->allocation, handle))
        return true;
    if (!on->timeline)
        return pool_free(on, whole->allocation, handle);
    struct trace_description description;
    describe_memory("free", region_label(whole), whole->bytes, &description);
    const int64_t begun = clock_nanoseconds();
    const bool freed = pool_free(on, whole->allocation, handle);
    if (freed)
        trace_memory(on->physical, begun, &description);
    return freed;
}

__attribute__((flatten)) tenon_status tenon_alloc(tenon_stream *stream, const char *label,
                                                  tenon_type type, int64_t count,
                                                  tenon_buffer *buffer)
{
    REQUIRE(buffer);
    *buffer = (tenon_buffer){0};
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    struct allocation *allocation = NULL;
    uint64_t bytes = 0;
    label = label ? label : "unlabelled";
    TRY(buffer_measure(label, type, count, __func__, &bytes));
    TRY(UNLIKELY(on->timeline) ? allocate_traced(on, label, bytes, &allocation)
                               : pool_allocate(on, label, bytes, &allocation));
    *buffer = (tenon_buffer){.allocation = allocation->handle, .count = count, .type = type};
    return TENON_OK;
}

__attribute__((flatten)) tenon_status tenon_free(tenon_stream *stream, tenon_buffer buffer)
{
    if (!buffer.allocation)
        return TENON_OK;
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    struct region region;
    TRY(buffer_resolve(&buffer, on->physical, __func__, &region));
    if (region.bytes != region.allocation->bytes)
        return REFUSE("%s: this is a slice of \"%s\", %" PRIu64 " of its %" PRIu64
                      " bytes; free the whole buffer",
                      __func__, region_label(&region), region.bytes, region.allocation->bytes);
    const bool freed = UNLIKELY(stream_slow_path_flags(on))
                           ? free_recorded_or_traced(on, &region, buffer.allocation)
                           : pool_free(on, region.allocation, buffer.allocation);
    return freed ? TENON_OK : handle_refuse(buffer.allocation, HANDLE_BUFFER, __func__);
}
