#include "memory/buffer.h"

#include "base/clock.h"
#include "device/stream.h"
#include "graph/record.h"
#include "trace/describe.h"

#include <inttypes.h>

static tenon_status resolve_type(tenon_type type, const char *caller, const type_info **info)
{
    *info = type_find(type);
    if (*info)
        return TENON_OK;
    (void)type_refuse(type);
    return REFUSE("%s: %s", caller, tenon_last_error());
}

tenon_status buffer_resolve(const tenon_buffer *buffer, const struct physical *physical,
                            const char *caller, struct region *region)
{
    const type_info *type = NULL;
    const struct allocation *allocation = handle_find(buffer->allocation, HANDLE_BUFFER);
    if (!allocation)
        return handle_refuse(buffer->allocation, HANDLE_BUFFER, caller);
    TRY(resolve_type(buffer->type, caller, &type));
    if (!buffer_locate(buffer, type, region))
        return REFUSE("%s: %" PRId64 " elements of %s at byte %" PRIu64
                      " are not an aligned part of \"%s\", which has %" PRIu64 " bytes\n"
                      "make slices with tenon_buffer_slice, and leave their members alone",
                      caller, buffer->count, type->name, buffer->offset_bytes,
                      allocation->label->name, allocation->bytes);
    if (physical && allocation->physical != physical)
        return REFUSE("%s: buffer \"%s\" is on %s, and the stream is on %s", caller,
                      allocation->label->name, physical_id(allocation->physical),
                      physical_id(physical));
    return TENON_OK;
}

__attribute__((noinline)) static tenon_status allocate_traced(struct stream *on, const char *label,
                                                              uint64_t bytes,
                                                              struct allocation **allocation)
{
    struct description description;
    const int64_t begun = clock_nanoseconds();
    TRY(pool_allocate(on, label, bytes, allocation));
    trace_describe_memory("allocate", label, bytes, &description);
    trace_add_memory(on->physical, begun, &description);
    return TENON_OK;
}

__attribute__((noinline)) static bool free_with_detours(struct stream *on,
                                                        const struct region *whole, uint64_t handle)
{
    /* A graph cannot keep memory that is the application's. */
    if (!whole->allocation->wraps && record_hold(on, whole->allocation, handle))
        return true;
    if (!on->timeline)
        return pool_free(on, whole->allocation, handle);
    struct description description;
    trace_describe_memory("free", region_label(whole), whole->bytes, &description);
    const int64_t begun = clock_nanoseconds();
    const bool freed = pool_free(on, whole->allocation, handle);
    if (freed)
        trace_add_memory(on->physical, begun, &description);
    return freed;
}

tenon_status buffer_measure(const char *label, tenon_type type, int64_t count, const char *caller,
                            uint64_t *bytes)
{
    const type_info *element = NULL;
    int64_t product = 0;
    TRY(resolve_type(type, caller, &element));
    if (count < 0)
        return REFUSE("%s: \"%s\" cannot have %" PRId64 " elements", caller, label, count);
    if (__builtin_mul_overflow(count, element->size_bytes, &product))
        return REFUSE("%s: the size of \"%s\" overflows: %" PRId64 " elements of %" PRIu32 " bytes",
                      caller, label, count, element->size_bytes);
    *bytes = (uint64_t)product;
    return TENON_OK;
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
    const bool freed = UNLIKELY(stream_detours(on))
                           ? free_with_detours(on, &region, buffer.allocation)
                           : pool_free(on, region.allocation, buffer.allocation);
    return freed ? TENON_OK : handle_refuse(buffer.allocation, HANDLE_BUFFER, __func__);
}

tenon_status tenon_buffer_slice(tenon_buffer buffer, int64_t first, int64_t count,
                                tenon_buffer *slice)
{
    REQUIRE(slice);
    *slice = (tenon_buffer){0};
    struct region region;
    TRY(buffer_resolve(&buffer, NULL, __func__, &region));
    if (first < 0 || count < 0 || first > buffer.count || count > buffer.count - first)
        return REFUSE("%s: %" PRId64 " elements from %" PRId64
                      " do not lie within \"%s\", which has %" PRId64,
                      __func__, count, first, region_label(&region), buffer.count);
    *slice = buffer;
    slice->offset_bytes += (uint64_t)first * tenon_type_size(buffer.type);
    slice->count = count;
    return TENON_OK;
}

tenon_status tenon_buffer_view(tenon_buffer buffer, tenon_type type, tenon_buffer *view)
{
    REQUIRE(view);
    *view = (tenon_buffer){0};
    struct region region;
    const type_info *element = NULL;
    TRY(buffer_resolve(&buffer, NULL, __func__, &region));
    TRY(resolve_type(type, __func__, &element));
    if (region_footprint(&region).begin % element->align_bytes != 0 ||
        region.bytes % element->size_bytes != 0)
        return REFUSE("%s: %" PRIu64 " bytes at byte %" PRIu64 " of \"%s\" cannot be viewed as "
                      "%s, which takes %" PRIu32 " bytes aligned to %" PRIu32,
                      __func__, region.bytes, region.offset_bytes, region_label(&region),
                      element->name, element->size_bytes, element->align_bytes);
    *view = buffer;
    view->count = (int64_t)(region.bytes / element->size_bytes);
    view->type = type;
    return TENON_OK;
}

tenon_overlap tenon_buffer_overlap(tenon_buffer a, tenon_buffer b)
{
    const type_info *types[2] = {type_find(a.type), type_find(b.type)};
    struct region p;
    struct region q;
    if (!types[0] || !types[1] || !buffer_locate(&a, types[0], &p) ||
        !buffer_locate(&b, types[1], &q) || !region_overlaps(&p, &q))
        return TENON_APART;
    const bool same =
        region_footprint(&p).begin == region_footprint(&q).begin && p.bytes == q.bytes;
    return same ? TENON_SAME_BYTES : TENON_PARTLY_SHARED;
}

const char *tenon_buffer_label(tenon_buffer buffer)
{
    struct region region;
    return buffer_resolve(&buffer, NULL, __func__, &region) == TENON_OK ? region_label(&region)
                                                                        : NULL;
}
