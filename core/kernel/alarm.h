/* Faults that a kernel raises itself, with tn_result_raise. Each stream has one mailbox for them,
 * after those of its results, which every wait looks into. The receipt is the message's address. */
#ifndef CORE_KERNEL_ALARM_H
#define CORE_KERNEL_ALARM_H

#include "device/stream.h"

/* Call this once work that may raise a fault has been submitted. */
static inline void alarm_arm(struct stream *stream)
{
    if (!stream->results.pinned)
        stream->results.alarm_is_stale = true;
}

tenon_status alarm_download(struct stream *stream) __attribute__((cold));
tenon_status alarm_report(struct stream *stream) __attribute__((cold));

/* Before a wait or a mark: enqueues the mailbox's way to the host, where it needs one. The caller
 * does not hold the stream's lock. */
static inline tenon_status alarm_fetch(struct stream *stream)
{
    return UNLIKELY(stream->results.alarm_is_stale) ? alarm_download(stream) : TENON_OK;
}

/* After a wait: gives a raised fault, which from then on sticks to the stream. */
static inline tenon_status alarm_check(struct stream *stream)
{
    return UNLIKELY(stream->results.alarm->receipt != 0) ? alarm_report(stream) : TENON_OK;
}

#endif
