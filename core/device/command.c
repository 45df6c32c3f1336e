#include "device/command.h"

#include "device/stream.h"
#include "kernel/bind.h"

static inline tenon_status use(struct stream *stream, struct allocation *allocation)
{
    if (atomic_load_explicit(&allocation->users, memory_order_relaxed) & stream->bit &
        ~STREAM_SHARED_BIT)
        return TENON_OK;
    return pool_add_user(stream, allocation);
}

static inline tenon_status use_all(struct stream *stream, const struct command *command)
{
    if (command->kind == COMMAND_LAUNCH) {
        for (uint32_t i = 0; i < command->launch->access_count; ++i)
            TRY(use(stream, command->launch->accesses[i].region.allocation));
        return TENON_OK;
    }
    if (command->kind != COMMAND_DOWNLOAD)
        TRY(use(stream, command->move.to.allocation));
    if (command->kind != COMMAND_UPLOAD)
        TRY(use(stream, command->move.from.allocation));
    return TENON_OK;
}

static inline tenon_status enqueue(struct stream *stream, const struct command *command)
{
    const tenon_backend *backend = stream->backend;
    if (command->kind == COMMAND_LAUNCH) {
        const struct kernel *kernel = command->launch->kernel;
        fault_note_launch(&stream->fault, kernel->handle);
        return backend->launch(stream->native, kernel->native, &command->launch->info);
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

tenon_status command_submit(struct stream *stream, const struct command *command)
{
    if (UNLIKELY(fault_is_set(&stream->fault)))
        return fault_report(stream, TENON_OK);
    TRY(use_all(stream, command));
    lock_take(&stream->lock);
    const tenon_status status = enqueue(stream, command);
    lock_give(&stream->lock);
    return UNLIKELY(status != TENON_OK) ? fault_report(stream, status) : TENON_OK;
}
