/* Waits that report every fault. They are in this layer because a device assert may have to be
 * downloaded first, and that is a submission. */
#ifndef CORE_SUBMIT_SYNC_H
#define CORE_SUBMIT_SYNC_H

#include "stream/stream.h"

/* Enqueues the download of any receipts that are still in device memory. */
tenon_status stream_fetch_receipts(struct stream *stream);

/* Call before a wait, or before recording an event that the host will wait for. It fetches the
 * receipts, the counts of messages, and the device assert mailbox if that is in device memory and
 * may have changed. */
tenon_status stream_fetch_faults(struct stream *stream);

/* Call after any wait for work that followed stream_fetch_faults, with the wait's `status`.
 * Delivers the kernels' messages, and gives what the application is to get. */
tenon_status stream_finish_wait(struct stream *stream, tenon_status status);

/* Waits for the stream's work, and gives its fault if it has one. */
tenon_status stream_sync(struct stream *stream);

/* Waits for the streams of this open, and gives the first failure. `with_others` also waits for the
 * streams of the device's other opens, which may be running this one's kernels; their failures are
 * left for their owners. */
tenon_status device_sync(struct device *device, bool with_others);

#endif
