/* Making and reading the message buffer of stream/messages.h. */
#ifndef CORE_SUBMIT_MESSAGES_H
#define CORE_SUBMIT_MESSAGES_H

#include "stream/stream.h"

/* Gives the stream its buffer, unless it has one. */
tenon_status messages_prepare(struct stream *stream);

/* Enqueues the download of the counts. The caller holds the stream's lock. */
tenon_status messages_download_counts(struct stream *stream);

/* Call after a wait that gave `status`, if messages are waiting or a fault kept their counts back.
 * It prints what the stream's kernels have printed, and makes a failed assertion the stream's
 * fault. To do so it waits for all the stream's work. Gives the stream's fault, or else the first
 * failure. */
tenon_status messages_deliver(struct stream *stream, tenon_status status) __attribute__((cold));

#endif
