/* Issuing the receipts of stream/receipts.h, and downloading them. Only submit.c calls these, and
 * each but the first needs the stream's lock. */
#ifndef CORE_SUBMIT_RECEIPTS_H
#define CORE_SUBMIT_RECEIPTS_H

#include "capture/command.h"
#include "module/bind.h"
#include "stream/stream.h"

/* Takes the stream's lock, once there are cells for `count` more receipts. It waits only if the
 * device is thousands of results behind, or has left one unset. After a failure it holds no lock.
 */
tenon_status receipts_lock_with_room(struct stream *stream, uint32_t count);

/* Launches with a ticket for each result whose column is in the set `buffer_results`. The tickets
 * are left among the arguments. */
tenon_status receipts_launch(struct stream *stream, const struct kernel *kernel,
                             const tenon_launch_info *info, uint32_t buffer_results);

/* Notes that the graph of this tally has been enqueued once more. */
tenon_status receipts_count_replay(struct stream *stream, struct tally *tally);

/* Enqueues the downloads that make every receipt ready. */
tenon_status receipts_download(struct stream *stream);

#endif
