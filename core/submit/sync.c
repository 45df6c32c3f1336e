#include "submit/sync.h"

#include "capture/capture.h"
#include "submit/messages.h"
#include "submit/submit.h"

tenon_status stream_fetch_receipts(struct stream *stream)
{
    if (UNLIKELY(receipts_need_download(&stream->results.receipts)))
        return submit_command(stream, &(struct command){.kind = COMMAND_READ_RECEIPTS});
    return TENON_OK;
}

tenon_status stream_fetch_faults(struct stream *stream)
{
    TRY(stream_fetch_receipts(stream));
    if (UNLIKELY(stream->messages.need_download))
        TRY(submit_command(stream, &(struct command){.kind = COMMAND_READ_MESSAGES}));
    if (UNLIKELY(stream->results.assert_needs_download))
        return submit_command(stream, &(struct command){.kind = COMMAND_READ_ASSERT});
    return TENON_OK;
}

__attribute__((noinline)) static tenon_status fetch_and_wait(struct stream *stream)
{
    /* Waits even if the download fails, since the caller may be about to release memory that
     * earlier work uses. A failure of the wait says more, and so comes first. */
    tenon_failure fetch = tenon_failure_begin(stream_fetch_faults(stream));
    tenon_failure first = tenon_failure_begin(stream_wait_idle(stream));
    tenon_failure_keep(&first, tenon_failure_end(&fetch));
    return stream_finish_wait(stream, tenon_failure_end(&first));
}

tenon_status stream_finish_wait(struct stream *stream, tenon_status status)
{
    const struct messages *messages = &stream->messages;
    if (messages_are_waiting(messages) || (messages->need_download && fault_is_set(&stream->fault)))
        return messages_deliver(stream, status);
    return status;
}

tenon_status stream_sync(struct stream *stream)
{
    const bool must_fetch = stream->messages.base || stream->results.assert_needs_download ||
                            receipts_need_download(&stream->results.receipts);
    return UNLIKELY(must_fetch) ? fetch_and_wait(stream) : stream_wait_idle(stream);
}

tenon_status device_sync(struct device *device, bool with_others)
{
    tenon_failure first = {0};
    struct physical *physical = device->physical;
    pthread_rwlock_rdlock(&physical->streams_lock);
    LIST_EACH(stream, each, &physical->streams) {
        if (each->device == device)
            tenon_failure_keep(&first, stream_sync(each));
        else if (with_others)
            (void)stream_sync(each);
    }
    pthread_rwlock_unlock(&physical->streams_lock);
    return tenon_failure_end(&first);
}

tenon_status tenon_sync(tenon_stream *stream)
{
    RESOLVE(stream, self, HANDLE_STREAM, stream);
    TRY(capture_refuse(self, __func__));
    return stream_sync(self);
}
