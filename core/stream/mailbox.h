/* A stream's memory for kernel results: scratch for the partial values of reductions, and mailboxes
 * through which finished values reach the host. <tenon/kernel/reduce.h> has the kernel's side.
 *
 * A kernel's n-th result parameter uses column n of the scratch memory, and mailbox n. Each launch
 * is given a ticket, a nonzero number. The kernel stores its value, and then copies the ticket into
 * the mailbox's receipt, by which the host knows that the value has arrived. */
#ifndef CORE_STREAM_MAILBOX_H
#define CORE_STREAM_MAILBOX_H

#include "base/lock.h"
#include "stream/receipts.h"

#include <tenon/plugin.h>

#include <stdatomic.h>
#include <stdbool.h>

/* A result parameter's three pointers, in order. */
enum {
    RESULT_VALUE,
    RESULT_SCRATCH,
    RESULT_RECEIPT
};

/* In the argument block, a result parameter is a pointer to its value and then these three. */
enum {
    RESULT_SCRATCH_OFFSET = 8,
    RESULT_RECEIPT_OFFSET = 16,
    RESULT_TICKET_OFFSET = 24
};

/* One more mailbox follows those of the results: see stream/device_assert.h. */
#define RESULTS_ASSERT_COLUMN TN_MAX_RESULTS
#define RESULTS_SCRATCH_BYTES ((uint64_t)(1 + TN_MAX_PARTS) * (uint64_t)TN_SCRATCH_ROW)

struct mailbox {
    _Atomic uint64_t receipt;
    uint8_t value[TN_MAX_RESULT_SIZE];
};

/* The mailboxes are in pinned host memory if kernels can write that. Otherwise they follow the
 * scratch in device memory, and the host has to download them. */
struct results {
    void *scratch;
    tenon_memory mailboxes; /* as kernels address them */
    struct mailbox *pinned; /* as the host addresses them; null if they are in device memory */
    struct lock lock;       /* held from a launch with host results until it has read them */
    uint64_t tickets;       /* the latest that was given out */

    struct mailbox *assert_mailbox; /* for the host to read: in `pinned`, or else `assert_copy` */
    struct mailbox assert_copy;
    atomic_bool assert_needs_download; /* work that may assert was queued since the last download */

    struct receipts receipts; /* their cells follow the mailboxes */
};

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

#endif
