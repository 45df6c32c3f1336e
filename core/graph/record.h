/* Beginning, ending and cancelling a recording. What happens in between is in capture/. */
#ifndef CORE_GRAPH_RECORD_H
#define CORE_GRAPH_RECORD_H

#include "stream/stream.h"

/* Ends the stream's recording, if it has one, and discards what was captured. */
void graph_cancel_capture(struct stream *stream);

#endif
