/* Uploads, downloads and copies of whole buffers. */
#include "capture/capture.h"
#include "submit/submit.h"
#include "transfer/host_transfer.h"

#include <inttypes.h>

static tenon_status check_host(const tenon_buffer *buffer, const struct region *region,
                               const void *host, size_t host_bytes, const char *caller)
{
    if (host_bytes != region->bytes)
        return REFUSE("%s: the host array has %zu bytes, and \"%s\" has %" PRIu64 " (%" PRId64
                      " elements of %s)\n%s",
                      caller, host_bytes, region_label(region), region->bytes, buffer->count,
                      tenon_type_name(buffer->type),
                      host_bytes == (uint64_t)buffer->count
                          ? "the last argument counts bytes, not elements"
                          : "the sizes must be equal; tenon_buffer_slice selects a part");
    if (!host && host_bytes > 0)
        return REFUSE("%s: the host array for \"%s\" is null", caller, region_label(region));
    return TENON_OK;
}

static tenon_status transfer_with_host(tenon_stream *stream, tenon_buffer buffer, const void *host,
                                       size_t host_bytes, walk_side host_side, bool waits,
                                       const char *caller)
{
    RESOLVE_FOR(caller, stream, on, HANDLE_STREAM, stream);
    struct host_transfer transfer = {.stream = on,
                                     .walk = walk_of_bytes(host_bytes),
                                     .host_side = host_side,
                                     .host = (char *)host};
    TRY(capture_refuse(on, caller));
    TRY(buffer_resolve(&buffer, on->physical, caller, &transfer.device));
    TRY(check_host(&buffer, &transfer.device, host, host_bytes, caller));
    return host_bytes > 0 ? host_transfer_run(&transfer, host_bytes, waits, caller) : TENON_OK;
}

tenon_status tenon_upload(tenon_stream *stream, tenon_buffer to, const void *host,
                          size_t host_bytes)
{
    return transfer_with_host(stream, to, host, host_bytes, WALK_FROM, true, __func__);
}

tenon_status tenon_download(tenon_stream *stream, void *host, tenon_buffer from, size_t host_bytes)
{
    return transfer_with_host(stream, from, host, host_bytes, WALK_TO, true, __func__);
}

tenon_status tenon_upload_async(tenon_stream *stream, tenon_buffer to, const void *pinned,
                                size_t host_bytes)
{
    return transfer_with_host(stream, to, pinned, host_bytes, WALK_FROM, false, __func__);
}

tenon_status tenon_download_async(tenon_stream *stream, void *pinned, tenon_buffer from,
                                  size_t host_bytes)
{
    return transfer_with_host(stream, from, pinned, host_bytes, WALK_TO, false, __func__);
}

static tenon_status check_copy(const struct stream *to_stream, tenon_buffer to,
                               const struct stream *from_stream, tenon_buffer from,
                               const char *caller, struct command *command)
{
    *command = (struct command){COMMAND_COPY, .move.host = NULL};
    const struct region *target = &command->move.to;
    const struct region *source = &command->move.from;
    TRY(buffer_resolve(&to, to_stream->physical, caller, &command->move.to));
    TRY(buffer_resolve(&from, from_stream->physical, caller, &command->move.from));
    if (to.type != from.type || to.count != from.count)
        return REFUSE("%s: the target \"%s\" has %" PRId64
                      " elements of %s, and the source \"%s\" has %" PRId64 " of %s",
                      caller, region_label(target), to.count, tenon_type_name(to.type),
                      region_label(source), from.count, tenon_type_name(from.type));
    if (region_overlaps(target, source))
        return REFUSE("%s: the target and source overlap: %" PRIu64 " bytes at byte %" PRIu64
                      " and at byte %" PRIu64 " of \"%s\"",
                      caller, target->bytes, target->offset_bytes, source->offset_bytes,
                      region_label(target));
    return TENON_OK;
}

static tenon_status copy(struct stream *on, tenon_buffer to, tenon_buffer from, const char *caller)
{
    struct command command;
    TRY(check_copy(on, to, on, from, caller, &command));
    return to.count > 0 ? submit_command(on, &command) : TENON_OK;
}

tenon_status tenon_copy(tenon_stream *stream, tenon_buffer to, tenon_buffer from)
{
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    return capture_outcome(on, copy(on, to, from, __func__));
}

static tenon_status wait_for(struct stream *stream, struct stream *earlier)
{
    pthread_rwlock_rdlock(&stream->physical->streams_lock);
    const tenon_status status = stream_wait_for_stream(stream, earlier);
    pthread_rwlock_unlock(&stream->physical->streams_lock);
    return status;
}

tenon_status tenon_copy_between(tenon_stream *to_stream, tenon_buffer to, tenon_stream *from_stream,
                                tenon_buffer from)
{
    RESOLVE(stream, target, HANDLE_STREAM, to_stream);
    RESOLVE(stream, source, HANDLE_STREAM, from_stream);
    if (target == source)
        return capture_outcome(target, copy(target, to, from, __func__));
    const tenon_status recording = capture_refuse(target, __func__);
    TRY(capture_refuse(source, __func__));
    TRY(recording);
    struct command command;
    TRY(check_copy(target, to, source, from, __func__, &command));
    if (to.count == 0)
        return TENON_OK;
    if (target->physical != source->physical)
        return host_transfer_staged(
            &(struct host_transfer){.stream = target,
                                    .walk = walk_of_bytes(command.move.to.bytes),
                                    .host_side = WALK_FROM,
                                    .device = command.move.to,
                                    .remote = command.move.from,
                                    .remote_stream = source});
    TRY(wait_for(target, source));
    TRY(submit_command(target, &command));
    return wait_for(source, target);
}
