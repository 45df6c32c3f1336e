/* Uploads, downloads and copies of whole buffers. */
#include "device/command.h"
#include "device/stream.h"
#include "graph/record.h"
#include "transfer/pinned.h"

#include <inttypes.h>

static tenon_status check_host(const tenon_buffer *buffer, const struct region *region,
                               const void *host, size_t host_bytes, const char *caller)
{
    if (host_bytes != region->bytes)
        return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT,
                          "%s: the host array has %zu bytes, and \"%s\" has %" PRIu64 " (%" PRId64
                          " elements of %s)\n%s",
                          caller, host_bytes, region_label(region), region->bytes, buffer->count,
                          tenon_type_name(buffer->type),
                          host_bytes == (uint64_t)buffer->count
                              ? "the last argument counts bytes, not elements"
                              : "the sizes must be equal; tenon_buffer_slice selects a part");
    if (!host && host_bytes > 0)
        return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT, "%s: the host array for \"%s\" is null",
                          caller, region_label(region));
    return TENON_OK;
}

tenon_status tenon_upload(tenon_stream *stream, tenon_buffer to, const void *host,
                          size_t host_bytes)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    TRY(record_refuse(on, __func__));
    struct command command = {COMMAND_UPLOAD, .move.host = (void *)host};
    TRY(buffer_resolve(&to, on->physical, __func__, &command.move.to));
    TRY(check_host(&to, &command.move.to, host, host_bytes, __func__));
    if (host_bytes == 0)
        return TENON_OK;
    TRY(command_submit(on, &command));
    return stream_sync(on);
}

tenon_status tenon_download(tenon_stream *stream, void *host, tenon_buffer from, size_t host_bytes)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    TRY(record_refuse(on, __func__));
    struct command command = {COMMAND_DOWNLOAD, .move.host = host};
    TRY(buffer_resolve(&from, on->physical, __func__, &command.move.from));
    TRY(check_host(&from, &command.move.from, host, host_bytes, __func__));
    if (host_bytes == 0)
        return TENON_OK;
    TRY(command_submit(on, &command));
    return stream_sync(on);
}

static tenon_status enqueue_pinned(struct stream *on, command_kind kind, tenon_buffer buffer,
                                   void *host, size_t host_bytes, const char *caller)
{
    TRY(record_refuse(on, caller));
    struct command command = {kind, .move.host = host};
    struct region *region = kind == COMMAND_UPLOAD ? &command.move.to : &command.move.from;
    bool is_pinned = false;
    TRY(buffer_resolve(&buffer, on->physical, caller, region));
    TRY(check_host(&buffer, region, host, host_bytes, caller));
    if (host_bytes == 0)
        return TENON_OK;
    TRY(pinned_locate(on->physical, host, host_bytes, caller, &is_pinned));
    return is_pinned ? command_submit(on, &command) : pinned_refuse(on->physical, caller);
}

tenon_status tenon_upload_async(tenon_stream *stream, tenon_buffer to, const void *pinned,
                                size_t host_bytes)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    return enqueue_pinned(on, COMMAND_UPLOAD, to, (void *)pinned, host_bytes, __func__);
}

tenon_status tenon_download_async(tenon_stream *stream, void *pinned, tenon_buffer from,
                                  size_t host_bytes)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    return enqueue_pinned(on, COMMAND_DOWNLOAD, from, pinned, host_bytes, __func__);
}

static tenon_status copy(struct stream *on, tenon_buffer to, tenon_buffer from, const char *caller)
{
    struct command command = {COMMAND_COPY, .move.host = NULL};
    const struct region *target = &command.move.to;
    const struct region *source = &command.move.from;
    TRY(buffer_resolve(&to, on->physical, caller, &command.move.to));
    TRY(buffer_resolve(&from, on->physical, caller, &command.move.from));
    if (to.type != from.type || to.count != from.count)
        return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT,
                          "%s: the target \"%s\" has %" PRId64
                          " elements of %s, and the source \"%s\" has %" PRId64 " of %s",
                          caller, region_label(target), to.count, tenon_type_name(to.type),
                          region_label(source), from.count, tenon_type_name(from.type));
    if (region_overlaps(target, source))
        return TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT,
                          "%s: the target and source overlap: %" PRIu64 " bytes at byte %" PRIu64
                          " and at byte %" PRIu64 " of \"%s\"",
                          caller, target->bytes, target->offset_bytes, source->offset_bytes,
                          region_label(target));
    return to.count > 0 ? command_submit(on, &command) : TENON_OK;
}

tenon_status tenon_copy(tenon_stream *stream, tenon_buffer to, tenon_buffer from)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    return record_outcome(on, copy(on, to, from, __func__));
}
