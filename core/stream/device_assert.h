/* Device asserts: faults that a kernel raises itself, with tn_result_raise.
 *
 * Each stream has one mailbox for them (see stream/mailbox.h), which every wait checks. The ticket
 * of such a launch is the address of its message, so a nonzero receipt says both that a kernel has
 * raised a fault and what to report. The mailbox's value holds the numbers for the message. */
#ifndef CORE_STREAM_DEVICE_ASSERT_H
#define CORE_STREAM_DEVICE_ASSERT_H

#include "stream/stream.h"

tenon_status device_assert_report(struct stream *stream) __attribute__((cold));

/* Call after a wait. Gives the fault that a kernel raised, if any, and makes it the stream's. */
static inline tenon_status device_assert_check(struct stream *stream)
{
    const bool raised = stream->results.assert_mailbox->receipt != 0;
    return UNLIKELY(raised) ? device_assert_report(stream) : TENON_OK;
}

#endif
