/* A stream's message buffer: the device memory in which kernels leave a failed tn_assert and what
 * tn_printf prints. <tenon/kernel/types.h> has its layout, and <tenon/kernel/messages.h> the
 * kernel's side. A stream gets one with its first launch of such a kernel, and submit/messages.h
 * reads it. */
#ifndef CORE_STREAM_MESSAGES_H
#define CORE_STREAM_MESSAGES_H

#include <tenon/plugin.h>

#include <stdatomic.h>
#include <stdbool.h>

/* The start of the buffer. */
struct message_counts {
    _Atomic uint32_t used, lost, failed, reserved;
};

struct messages {
    void *_Atomic base;            /* null until it is needed */
    struct message_counts *counts; /* the host's copy, which is downloaded before a wait */
    struct message_counts unpinned;
    atomic_bool need_download; /* such a kernel was queued since the last download */
};

/* Whether the latest counts show anything to read. */
static inline bool messages_are_waiting(const struct messages *self)
{
    return self->base && (self->counts->used || self->counts->failed);
}

/* Whether the latest counts show a failed assertion. */
static inline bool messages_have_failure(const struct messages *self)
{
    return self->base && self->counts->failed;
}

#endif
