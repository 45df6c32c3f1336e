#include "stream/stream.h"

#include "base/fp_modes.h"
#include "stream/device_assert.h"
#include "stream/timeline.h"

tenon_status stream_wait_idle(struct stream *stream)
{
    const uint64_t clock = stream->physical->pool.clock;
    const uint64_t launched = stream->fault.launched;
    const uint64_t staged = stream->staging.queued;
    const uint64_t receipts = stream->results.receipts.ready;
    const bool may_hide_assert = stream->results.assert_needs_download;
    const bool may_hide_failure = stream->messages.need_download;
    const tenon_status status = UNLIKELY(stream->timeline)
                                    ? timeline_sync(stream)
                                    : CALL_BACKEND(stream->backend->stream_sync(stream->native));
    if (status != TENON_OK || fault_is_set(&stream->fault))
        return fault_report(stream, status);
    TRY(device_assert_check(stream));
    /* A failed tn_assert leaves results unset, and is the better report. stream_sync makes it. */
    const bool may_have_failed = may_hide_failure || messages_have_failure(&stream->messages);
    if (!may_have_failed && UNLIKELY(!receipts_have_arrived(&stream->results.receipts, receipts)))
        return receipts_report(stream);

    /* A slower thread may store older values over these, which only makes their readers wait when
     * they need not. */
    atomic_store_explicit(&stream->synced_at, clock, memory_order_release);
    atomic_store_explicit(&stream->staging.finished, staged, memory_order_release);
    /* Until their assertions have been read, the kernels remain suspects for a later report. */
    if (!may_hide_assert && !may_have_failed)
        atomic_store_explicit(&stream->fault.finished, launched, memory_order_release);
    return TENON_OK;
}

tenon_status stream_check_progress(struct stream *stream, uint64_t receipts)
{
    TRY(device_assert_check(stream));
    /* Only a whole wait proves that a receipt is missing, and not just late. */
    return receipts_have_arrived(&stream->results.receipts, receipts) ? TENON_OK
                                                                      : stream_wait_idle(stream);
}

tenon_status stream_drain(struct stream *stream)
{
    const tenon_status status = stream_wait_idle(stream);
    return status == TENON_ERROR_DEVICE_FAULT ? TENON_OK : status;
}
