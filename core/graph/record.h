/* A stream that records: what the rest of the core has to tell it. Nothing here needs the caller to
 * know whether the stream records, and the caller holds no lock. */
#ifndef CORE_GRAPH_RECORD_H
#define CORE_GRAPH_RECORD_H

#include "device/command.h"
#include "device/stream.h"

/* Call first in whatever cannot be recorded. While the stream records, this spoils the recording
 * and gives TENON_ERROR_RECORDING. */
tenon_status record_refuse(struct stream *stream, const char *caller);

/* Gives `status` back. A call that can be recorded returns through this, so that its failure spoils
 * the recording. */
tenon_status record_spoil(struct stream *stream, tenon_status status) __attribute__((cold));
static inline tenon_status record_outcome(struct stream *stream, tenon_status status)
{
    return UNLIKELY(status != TENON_OK) ? record_spoil(stream, status) : TENON_OK;
}

/* False if the stream does not record. Otherwise the command became a step, or `status` says why
 * not: only launches without host results, and copies, do. */
bool record_command(struct stream *stream, const struct command *command, tenon_status *status);

/* In place of freeing an allocation: if the recording uses it, makes `handle` stale, keeps the
 * memory for the graph's life, and gives true. */
bool record_hold(struct stream *stream, struct allocation *allocation, uint64_t handle);

/* Ends any recording, and forgets its work. */
void record_cancel(struct stream *stream);

/* Makes the graph's stream stop recording. No other thread is using the recording. */
void record_detach(struct graph *graph);

#endif
