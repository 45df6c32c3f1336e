#include "device/command.h"

#include "device/stream.h"
#include "graph/record.h"
#include "kernel/bind.h"
#include "trace/timeline.h"

static inline tenon_status use_all(struct stream *stream, const struct command *command)
{
    if (command->kind == COMMAND_LAUNCH) {
        for (uint32_t i = 0; i < command->launch->access_count; ++i)
            TRY(stream_use(stream, command->launch->accesses[i].region.allocation));
        return TENON_OK;
    }
    if (command->kind == COMMAND_RELAUNCH || command->kind == COMMAND_REPLAY)
        return TENON_OK;
    if (command->kind != COMMAND_DOWNLOAD)
        TRY(stream_use(stream, command->move.to.allocation));
    if (command->kind != COMMAND_UPLOAD)
        TRY(stream_use(stream, command->move.from.allocation));
    return TENON_OK;
}

static inline tenon_status enqueue(struct stream *stream, const struct command *command)
{
    const tenon_backend *backend = stream->backend;
    if (command->kind == COMMAND_LAUNCH)
        return stream_enqueue_launch(stream, command->launch->kernel, &command->launch->info);
    if (command->kind == COMMAND_RELAUNCH)
        return stream_enqueue_launch(stream, command->relaunch.kernel, command->relaunch.info);
    if (command->kind == COMMAND_REPLAY) {
        fault_note_launch(&stream->fault, command->replay.handle);
        return command->replay.extension->replay(stream->native, command->replay.native);
    }
    const struct region *to = &command->move.to;
    const struct region *from = &command->move.from;
    if (command->kind == COMMAND_UPLOAD)
        return backend->upload(stream->native, region_memory(to), command->move.host, to->bytes);
    if (command->kind == COMMAND_DOWNLOAD)
        return backend->download(stream->native, command->move.host, region_memory(from),
                                 from->bytes);
    return backend->copy(stream->native, region_memory(to), region_memory(from), to->bytes);
}

__attribute__((noinline)) static tenon_status submit_with_detours(struct stream *stream,
                                                                  const struct command *command)
{
    tenon_status status = TENON_OK;
    if (record_command(stream, command, &status))
        return status;
    TRY(use_all(stream, command));
    lock_take(&stream->lock);
    if (stream->timeline)
        timeline_before(stream, command);
    status = enqueue(stream, command);
    if (stream->timeline && status == TENON_OK)
        timeline_after(stream);
    lock_give(&stream->lock);
    return status == TENON_OK ? TENON_OK : fault_report(stream, status);
}

tenon_status command_submit(struct stream *stream, const struct command *command)
{
    if (UNLIKELY(fault_is_set(&stream->fault)))
        return fault_report(stream, TENON_OK);
    if (UNLIKELY(stream_detours(stream)))
        return submit_with_detours(stream, command);
    TRY(use_all(stream, command));
    lock_take(&stream->lock);
    const tenon_status status = enqueue(stream, command);
    lock_give(&stream->lock);
    return UNLIKELY(status != TENON_OK) ? fault_report(stream, status) : TENON_OK;
}
