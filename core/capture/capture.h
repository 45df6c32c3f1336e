/* Stream capture: while a stream records, its commands become steps of a graph and do not run.
 *
 * Each function here may be called whether or not the stream is recording. A call that fails during
 * a recording invalidates it (the public API says "spoils"), so that tenon_graph_end cannot give a
 * graph with work missing. */
#ifndef CORE_CAPTURE_CAPTURE_H
#define CORE_CAPTURE_CAPTURE_H

#include "capture/command.h"
#include "stream/stream.h"

/* Call first in a public function that cannot be recorded. While the stream records, this
 * invalidates the recording and gives TENON_ERROR_RECORDING. */
tenon_status capture_refuse(struct stream *stream, const char *caller);

/* Invalidates any recording with the failure `status`, which it gives back. */
tenon_status capture_invalidate(struct stream *stream, tenon_status status) __attribute__((cold));

/* A public function that can be recorded returns its status through this. */
static inline tenon_status capture_outcome(struct stream *stream, tenon_status status)
{
    return UNLIKELY(status != TENON_OK) ? capture_invalidate(stream, status) : TENON_OK;
}

/* False if the stream is not recording. Otherwise the command became a step, or `status` says why
 * it could not: only copies, and launches without host results, can be captured. */
bool capture_command(struct stream *stream, const struct command *command, tenon_status *status);

/* Call in place of freeing an allocation. If a captured step uses it, this makes `handle` stale,
 * keeps the memory for as long as the graph lives, and gives true. */
bool capture_retain(struct stream *stream, struct allocation *allocation, uint64_t handle);

/* Gives the graph that the stream is recording, with the stream's `recording_lock` held; or null,
 * with no lock held. */
struct graph *capture_lock(struct stream *stream);

/* Releases that lock and gives `status` back. A failure invalidates the recording. */
tenon_status capture_unlock(struct stream *stream, tenon_status status);

/* Makes the graph's stream stop recording. No other thread may be using the recording. */
void capture_stop(struct graph *graph);

#endif
