#include "submit/submit.h"

#include "base/fp_modes.h"
#include "capture/capture.h"
#include "stream/timeline.h"
#include "submit/describe.h"
#include "submit/messages.h"
#include "submit/operands.h"
#include "submit/receipts.h"

static inline tenon_status use_buffers(struct stream *stream, const struct command *command)
{
    if (command->kind == COMMAND_LAUNCH) {
        for (uint32_t i = 0; i < command->launch->access_count; ++i)
            TRY(stream_use(stream, command->launch->accesses[i].region.allocation));
        return TENON_OK;
    }
    if (command->kind > COMMAND_COPY)
        return TENON_OK;
    if (command->kind != COMMAND_DOWNLOAD)
        TRY(stream_use(stream, command->move.to.allocation));
    if (command->kind != COMMAND_UPLOAD)
        TRY(stream_use(stream, command->move.from.allocation));
    return TENON_OK;
}

static tenon_status enqueue_assert_download(struct stream *stream)
{
    struct results *results = &stream->results;
    TRY(CALL_BACKEND(stream->backend->download(stream->native, &results->assert_copy,
                                               results_receipt(results, RESULTS_ASSERT_COLUMN),
                                               sizeof results->assert_copy)));
    results->assert_needs_download = false;
    return TENON_OK;
}

/* Takes the stream's lock, with room for the receipts that the command needs. */
static inline tenon_status lock_for(struct stream *stream, const struct command *command)
{
    uint32_t receipts = 0;
    if ((command->kind == COMMAND_RELAUNCH && command->relaunch.buffer_results) ||
        (command->kind == COMMAND_LAUNCH && command->launch->buffer_results))
        receipts = TN_MAX_RESULTS;
    else if (command->kind == COMMAND_REPLAY)
        receipts = command->replay.tally->counters.count;
    if (UNLIKELY(receipts > 0))
        return receipts_lock_with_room(stream, receipts);
    lock_take(&stream->lock);
    return TENON_OK;
}

static inline tenon_status enqueue_launch(struct stream *stream, const struct kernel *kernel,
                                          const tenon_launch_info *info, uint8_t reports,
                                          uint8_t buffer_results)
{
    if (!buffer_results)
        return submit_launch_locked(stream, kernel, info, reports);
    submit_note_reports(stream, reports);
    return receipts_launch(stream, kernel, info, buffer_results);
}

static tenon_status enqueue_replay(struct stream *stream, const struct command *command)
{
    submit_note_reports(stream, command->replay.reports);
    fault_note_launch(&stream->fault, command->replay.handle);
    TRY(CALL_BACKEND(command->replay.extension->replay(stream->native, command->replay.native)));
    struct tally *tally = command->replay.tally;
    return tally->counters.count > 0 ? receipts_count_replay(stream, tally) : TENON_OK;
}

/* Calls the backend. The caller holds the stream's lock. */
static inline tenon_status enqueue(struct stream *stream, const struct command *command)
{
    const tenon_backend *backend = stream->backend;
    const struct region *to = &command->move.to;
    const struct region *from = &command->move.from;
    /* A graph that is replayed step by step is mostly these, so they skip the jump table. */
    if (command->kind == COMMAND_RELAUNCH)
        return enqueue_launch(stream, command->relaunch.kernel, command->relaunch.info,
                              command->relaunch.reports, command->relaunch.buffer_results);
    switch (command->kind) {
    case COMMAND_UPLOAD:
        return CALL_BACKEND(
            backend->upload(stream->native, region_memory(to), command->move.host, to->bytes));
    case COMMAND_DOWNLOAD:
        return CALL_BACKEND(backend->download(stream->native, command->move.host,
                                              region_memory(from), from->bytes));
    case COMMAND_COPY:
        return CALL_BACKEND(
            backend->copy(stream->native, region_memory(to), region_memory(from), to->bytes));
    case COMMAND_REPLAY:
        return enqueue_replay(stream, command);
    case COMMAND_WRITE_RESULTS:
        return CALL_BACKEND(backend->upload(stream->native, command->results.device,
                                            command->results.host, command->results.bytes));
    case COMMAND_READ_RESULTS:
        return CALL_BACKEND(backend->download(stream->native, command->results.host,
                                              command->results.device, command->results.bytes));
    case COMMAND_READ_ASSERT:
        return enqueue_assert_download(stream);
    case COMMAND_READ_RECEIPTS:
        return receipts_download(stream);
    case COMMAND_READ_MESSAGES:
        return messages_download_counts(stream);
    case COMMAND_RECORD_EVENT:
        return CALL_BACKEND(backend->event_record(stream->native, command->event));
    case COMMAND_WAIT_EVENT:
        return CALL_BACKEND(backend->event_wait(stream->native, command->event));
    default: /* COMMAND_LAUNCH */
        return enqueue_launch(stream, command->launch->kernel, &command->launch->info,
                              command->launch->reports, command->launch->buffer_results);
    }
}

/* For a stream that is recording, traced, profiled or checked. */
__attribute__((noinline)) static tenon_status submit_slowly(struct stream *stream,
                                                            const struct command *command)
{
    tenon_status status = TENON_OK;
    if (capture_command(stream, command, &status))
        return status;
    TRY(use_buffers(stream, command));
    struct trace_description description;
    if (stream->timeline)
        describe_command(command, &description);
    TRY(lock_for(stream, command));
    if (stream->timeline)
        timeline_before(stream, &description);
    struct profiler_range range = {0};
    if (stream->profiler)
        describe_begin_range(stream, command, &range);
    if (stream->physical->checker)
        operands_announce(stream, command);
    status = enqueue(stream, command);
    profiler_switch(stream, &range, NULL);
    if (stream->timeline && status == TENON_OK)
        timeline_after(stream);
    lock_give(&stream->lock);
    return status == TENON_OK ? TENON_OK : fault_report(stream, status);
}

__attribute__((flatten)) tenon_status submit_command(struct stream *stream,
                                                     const struct command *command)
{
    if (UNLIKELY(fault_is_set(&stream->fault)))
        return fault_report(stream, TENON_OK);
    if (UNLIKELY(stream_slow_path_flags(stream)) && !command_is_control(command))
        return submit_slowly(stream, command);
    TRY(use_buffers(stream, command));
    TRY(lock_for(stream, command));
    const tenon_status status = enqueue(stream, command);
    lock_give(&stream->lock);
    return UNLIKELY(status != TENON_OK) ? fault_report(stream, status) : TENON_OK;
}
