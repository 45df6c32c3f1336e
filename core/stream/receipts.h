/* Receipts for results that go to buffers. The launch does not wait for such a result, so a later
 * wait has to find out whether the kernel set it.
 *
 * Each stream has a ring of cells. A launch takes one for each of these results, and the kernel
 * echoes its ticket there, as it does in a mailbox (see stream/mailbox.h). A graph of the driver's
 * has the same arguments in every replay, so its kernels count their results in the graph's own
 * memory instead, and the counts are downloaded into cells before a wait.
 *
 * Receipts are numbered from 0 as they are issued. submit/receipts.h issues them. */
#ifndef CORE_STREAM_RECEIPTS_H
#define CORE_STREAM_RECEIPTS_H

#include "base/lock.h"

#include <tenon/plugin.h>

#include <stdatomic.h>
#include <stdbool.h>

struct stream;

enum {
    /* More than the results of all the launches that a driver will queue, so that it is the driver
     * that holds back a host which runs far ahead. */
    RECEIPT_CELLS = 4096
};

/* A result that a kernel owes. */
struct receipt {
    uint64_t kernel;     /* its handle */
    uint32_t parameter;  /* the result's index among its parameters */
    uint64_t least;      /* the result was set if its cell comes to hold at least this */
    tenon_memory source; /* what to download into the cell; null if the kernel writes the cell */
};

struct receipts {
    struct receipt *owed;    /* a ring, as `cells` is */
    _Atomic uint64_t *cells; /* as the host reads them */
    tenon_memory memory;     /* as kernels write them; the same bytes if mailboxes are pinned */

    /* The receipts before `settled` have arrived. Those before `ready` are due once the queued work
     * has finished, and the rest, up to `issued`, need a download first. The stream's lock guards
     * changes to `ready` and `issued`. */
    _Atomic uint64_t settled, ready, issued;
    struct lock settling;
};

static inline bool receipts_need_download(const struct receipts *receipts)
{
    return receipts->ready != receipts->issued;
}

/* Frees the cells of the oldest receipts, up to `end` or the first that has not arrived. */
void receipts_settle(struct receipts *receipts, uint64_t end);

/* The same, and tells whether all the receipts before `end` have arrived. */
static inline bool receipts_have_arrived(struct receipts *receipts, uint64_t end)
{
    if (receipts->settled >= end)
        return true;
    receipts_settle(receipts, end);
    return receipts->settled >= end;
}

/* Makes the oldest missing receipt the stream's fault. */
tenon_status receipts_report(struct stream *stream) __attribute__((cold));

#endif
