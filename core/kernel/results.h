/* A stream's memory for reductions, and the way of a result to the host. See kernel/reduce.h. */
#ifndef CORE_KERNEL_RESULTS_H
#define CORE_KERNEL_RESULTS_H

#include "base/lock.h"

#include <tenon/plugin.h>

#include <stdatomic.h>
#include <stdbool.h>

struct bound_launch;
struct stream;

/* Within a result parameter, after the pointer to its value. */
enum {
    RESULT_SCRATCH_OFFSET = 8,
    RESULT_RECEIPT_OFFSET = 16,
    RESULT_TICKET_OFFSET = 24
};

#define RESULTS_ALARM_COLUMN TN_MAX_RESULTS /* see kernel/alarm.h */
#define RESULTS_SCRATCH_BYTES ((uint64_t)(1 + TN_MAX_PARTS) * (uint64_t)TN_SCRATCH_ROW)

/* Where a kernel leaves a result for the host. */
struct mailbox {
    _Atomic uint64_t receipt;
    uint8_t value[TN_MAX_RESULT_SIZE];
};

struct results {
    void *scratch;
    tenon_memory mailboxes; /* as kernels reach them: pinned, or else after the scratch */
    struct mailbox *pinned; /* the same from the host, or null */
    struct lock lock;       /* held while the mailboxes are in use */
    uint64_t tickets;

    struct mailbox *alarm; /* as the host reads it: pinned, or else `alarm_copy` */
    struct mailbox alarm_copy;
    atomic_bool alarm_is_stale;
};

/* Call results_destroy even if this fails. */
tenon_status results_create(struct stream *stream);
void results_destroy(struct stream *stream);

static inline tenon_memory results_scratch(const struct results *results, uint32_t column)
{
    return (tenon_memory){results->scratch, (uint64_t)column * TN_MAX_RESULT_SIZE};
}

static inline tenon_memory results_receipt(const struct results *results, uint32_t column)
{
    return (tenon_memory){results->mailboxes.base,
                          results->mailboxes.offset_bytes + column * sizeof(struct mailbox)};
}

static inline tenon_memory results_value(const struct results *results, uint32_t column)
{
    tenon_memory place = results_receipt(results, column);
    place.offset_bytes += offsetof(struct mailbox, value);
    return place;
}

/* Submits a launch that has host results, and returns when they are in their places. */
tenon_status results_launch(struct stream *stream, struct bound_launch *launch);

#endif
