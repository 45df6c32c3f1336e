#include "memory/buffer.h"

#include "stream/physical.h"

#include <inttypes.h>

static tenon_status resolve_type(tenon_type type, const char *caller, const type_info **info)
{
    *info = type_find(type);
    if (*info)
        return TENON_OK;
    (void)type_refuse(type);
    return REFUSE("%s: %s", caller, tenon_last_error());
}

tenon_status buffer_resolve_slowly(const tenon_buffer *buffer, const struct physical *physical,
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

tenon_status buffer_refuse_size(const char *label, tenon_type type, int64_t count,
                                const char *caller)
{
    const type_info *element = NULL;
    TRY(resolve_type(type, caller, &element));
    if (count < 0)
        return REFUSE("%s: \"%s\" cannot have %" PRId64 " elements", caller, label, count);
    return REFUSE("%s: the size of \"%s\" overflows: %" PRId64 " elements of %" PRIu32 " bytes",
                  caller, label, count, element->size_bytes);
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

uint64_t buffer_describe(text *to, struct physical *physical, uint64_t handle)
{
    /* The pool's lock keeps another thread from freeing the label. */
    lock_take(&physical->pool.lock);
    const struct allocation *allocation = handle_find(handle, HANDLE_BUFFER);
    if (allocation)
        text_add(to, "buffer \"%s\"", allocation->label->name);
    else
        text_add(to, "a buffer that has since been freed");
    lock_give(&physical->pool.lock);
    return 0;
}
