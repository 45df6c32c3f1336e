/* Setting up a stream's memory for results, and launches that return results to the host. The
 * protocol is described in stream/mailbox.h. */
#ifndef CORE_LAUNCH_RESULTS_H
#define CORE_LAUNCH_RESULTS_H

#include "module/bind.h"

/* Call results_destroy even if this fails. */
tenon_status results_create(struct stream *stream);
void results_destroy(struct stream *stream);

/* Submits a launch that has host results, waits for them, and stores them where the caller of
 * tenon_launch asked. */
tenon_status results_launch(struct stream *stream, struct bound_launch *launch);

#endif
