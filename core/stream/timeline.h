/* A stream's track in the trace. Each command runs between two of the backend's events, which are
 * read only once the host has waited anyway, or is hundreds of commands ahead. A command that
 * cannot be timed so still runs, and shows the host's time instead. */
#ifndef CORE_STREAM_TIMELINE_H
#define CORE_STREAM_TIMELINE_H

#include "trace/file.h"

struct stream;

/* Gives the stream a timeline, if there is a trace. */
tenon_status timeline_create(struct stream *stream);

/* The stream is idle, or has a fault. It need not have a timeline. */
void timeline_destroy(struct stream *stream);

/* Call round a submission, under the stream's lock. Leave out the second if it failed. */
void timeline_before(struct stream *stream, const struct trace_description *description);
void timeline_after(struct stream *stream);

/* Waits for the stream as its backend's stream_sync does, and writes what has then finished. */
tenon_status timeline_sync(struct stream *stream);

#endif
