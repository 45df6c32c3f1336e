/* The public calls for strided and permuting copies and transfers. This file checks their
 * arguments, and turns them into a walk. */
#include "capture/capture.h"
#include "transfer/host_transfer.h"
#include "transfer/layout.h"
#include "transfer/overlap.h"
#include "transfer/tiles.h"

#include <inttypes.h>

/* The target or the source of a copy. */
struct end {
    const tn_layout *layout;
    tenon_buffer buffer;
    struct region region; /* all zero on the host */
};

static const char *const roles[2] = {"the target's layout", "the source's layout"};

static const char *name_of(const struct end *end)
{
    return end->region.allocation ? region_label(&end->region) : "the host array";
}

static tenon_status resolve(const struct stream *on, struct end *end, walk_side side,
                            const char *caller)
{
    const tenon_buffer buffer = end->buffer;
    TRY(buffer_resolve(&buffer, on->physical, caller, &end->region));
    TRY(layout_check(end->layout, roles[side], caller));
    if (end->layout->count != buffer.count)
        return REFUSE("%s: %s, %s, is for an array of %" PRId64
                      " elements, and \"%s\" has %" PRId64,
                      caller, roles[side], layout_describe(end->layout).text, end->layout->count,
                      name_of(end), buffer.count);
    return TENON_OK;
}

static tenon_status check_shapes(const struct end ends[2], const char *caller)
{
    const tn_layout *to = ends[WALK_TO].layout;
    const tn_layout *from = ends[WALK_FROM].layout;
    int64_t d = 0;
    while (d < to->rank && d < from->rank && to->extent[d] == from->extent[d])
        ++d;
    if (d == to->rank && d == from->rank)
        return TENON_OK;
    tenon_error_set("%s: the shapes differ\n  target %s: %s\n  source %s: %s", caller,
                    layout_describe(to).text, name_of(&ends[WALK_TO]), layout_describe(from).text,
                    name_of(&ends[WALK_FROM]));
    if (to->rank != from->rank)
        return REFUSE("%s\nthe target has %" PRId64 " axes, and the source %" PRId64,
                      tenon_last_error(), to->rank, from->rank);
    return REFUSE("%s\naxis %" PRId64 " has %" PRId64 " indices in the target, and %" PRId64
                  " in the source",
                  tenon_last_error(), d, to->extent[d], from->extent[d]);
}

static tenon_status make_walk(const struct end ends[2], tenon_type type, const char *caller,
                              struct walk *walk)
{
    const tn_layout *to = ends[WALK_TO].layout;
    /* Simplifying multiplies extents together. A target with more indices than its array has
     * elements could overflow that, and must overlap itself anyway, so it is refused first. */
    int64_t room = to->count;
    for (int64_t d = 0; d < to->rank; ++d)
        room /= to->extent[d];
    if (room > 0) {
        *walk = walk_of_layouts(to, ends[WALK_FROM].layout, (int64_t)tenon_type_size(type));
        walk_simplify(walk, WALK_TO);
    }
    if (room == 0 || overlap_in_target(walk))
        return REFUSE(
            "%s: the target %s overlaps itself in %s: each stride must step over all that "
            "the smaller ones reach",
            caller, layout_describe(to).text, name_of(&ends[WALK_TO]));
    return TENON_OK;
}

static tenon_status copy(struct stream *on, struct end ends[2], const char *caller)
{
    struct end *to = &ends[WALK_TO];
    struct end *from = &ends[WALK_FROM];
    struct walk walk;
    TRY(resolve(on, to, WALK_TO, caller));
    TRY(resolve(on, from, WALK_FROM, caller));
    if (to->buffer.type != from->buffer.type)
        return REFUSE("%s: the target \"%s\" holds %s, and the source \"%s\" holds %s", caller,
                      name_of(to), tenon_type_name(to->buffer.type), name_of(from),
                      tenon_type_name(from->buffer.type));
    TRY(check_shapes(ends, caller));
    if (layout_is_empty(to->layout))
        return TENON_OK;
    TRY(make_walk(ends, to->buffer.type, caller, &walk));
    const uint64_t distance =
        region_footprint(&from->region).begin - region_footprint(&to->region).begin;
    if (region_overlaps(&to->region, &from->region) && overlap_of_sides(&walk, (int64_t)distance))
        return REFUSE("%s: the target %s and the source %s overlap in \"%s\"\n"
                      "copy through a second buffer",
                      caller, layout_describe(to->layout).text, layout_describe(from->layout).text,
                      name_of(to));
    return tiles_copy(on, walk, &to->region, &from->region);
}

tenon_status tenon_array_copy(tenon_stream *stream, tenon_buffer to, const tn_layout *to_layout,
                              tenon_buffer from, const tn_layout *from_layout)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    struct end ends[2] = {{.layout = to_layout, .buffer = to},
                          {.layout = from_layout, .buffer = from}};
    return capture_outcome(on, copy(on, ends, __func__));
}

/* The arguments of a transfer. */
struct request {
    tenon_buffer buffer;
    const tn_layout *layout;
    const void *host;
    const tn_layout *host_layout;
    size_t host_bytes;
};

static tenon_status transfer_with_host(tenon_stream *stream, struct request request,
                                       walk_side host_side, bool waits, const char *caller)
{
    RESOLVE_FOR(caller, stream, on, HANDLE_STREAM, stream);
    TRY(capture_refuse(on, caller));
    struct end ends[2];
    struct end *device = &ends[walk_other(host_side)];
    ends[host_side] = (struct end){.layout = request.host_layout};
    *device = (struct end){.layout = request.layout, .buffer = request.buffer};
    TRY(resolve(on, device, walk_other(host_side), caller));
    TRY(layout_check(request.host_layout, roles[host_side], caller));
    TRY(check_shapes(ends, caller));

    const tenon_type type = request.buffer.type;
    int64_t bytes = 0;
    if (__builtin_mul_overflow(request.host_layout->count, tenon_type_size(type), &bytes) ||
        (uint64_t)bytes != request.host_bytes)
        return REFUSE("%s: the host array has %zu bytes, and its layout is for %" PRId64
                      " elements of %s\nthe last argument counts the bytes of the whole array",
                      caller, request.host_bytes, request.host_layout->count,
                      tenon_type_name(type));
    if (layout_is_empty(request.layout))
        return TENON_OK;
    if (!request.host)
        return REFUSE("%s: the host array for \"%s\" is null", caller, name_of(device));
    struct host_transfer transfer = {.stream = on,
                                     .host_side = host_side,
                                     .host = (char *)request.host,
                                     .device = device->region};
    TRY(make_walk(ends, type, caller, &transfer.walk));
    return host_transfer_run(&transfer, request.host_bytes, waits, caller);
}

tenon_status tenon_array_upload(tenon_stream *stream, tenon_buffer to, const tn_layout *to_layout,
                                const void *host, const tn_layout *host_layout, size_t host_bytes)
{
    const struct request request = {to, to_layout, host, host_layout, host_bytes};
    return transfer_with_host(stream, request, WALK_FROM, true, __func__);
}

tenon_status tenon_array_download(tenon_stream *stream, void *host, const tn_layout *host_layout,
                                  tenon_buffer from, const tn_layout *from_layout,
                                  size_t host_bytes)
{
    const struct request request = {from, from_layout, host, host_layout, host_bytes};
    return transfer_with_host(stream, request, WALK_TO, true, __func__);
}

tenon_status tenon_array_upload_async(tenon_stream *stream, tenon_buffer to,
                                      const tn_layout *to_layout, const void *pinned,
                                      const tn_layout *host_layout, size_t host_bytes)
{
    const struct request request = {to, to_layout, pinned, host_layout, host_bytes};
    return transfer_with_host(stream, request, WALK_FROM, false, __func__);
}

tenon_status tenon_array_download_async(tenon_stream *stream, void *pinned,
                                        const tn_layout *host_layout, tenon_buffer from,
                                        const tn_layout *from_layout, size_t host_bytes)
{
    const struct request request = {from, from_layout, pinned, host_layout, host_bytes};
    return transfer_with_host(stream, request, WALK_TO, false, __func__);
}
