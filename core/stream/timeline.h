/* A stream's track in the trace. Each command is enqueued between two of the backend's events.
 * Reading an event means waiting for it, so they are read only after the host has waited anyway, or
 * once hundreds of commands are pending. A command that cannot be timed by events still runs, and
 * the trace shows how long the host took to submit it. */
#ifndef CORE_STREAM_TIMELINE_H
#define CORE_STREAM_TIMELINE_H

#include "trace/file.h"

struct stream;

/* Gives the stream a timeline, if there is a trace. */
tenon_status timeline_create(struct stream *stream);

/* Writes what is still pending. The stream is idle or has a fault, and need not have a timeline. */
void timeline_destroy(struct stream *stream);

/* Call these before and after the backend is given a command, under the stream's lock. Leave out
 * the second if the backend refused it. */
void timeline_before(struct stream *stream, const struct trace_description *description);
void timeline_after(struct stream *stream);

/* Waits for the stream as its backend's stream_sync does, and writes what has then finished. */
tenon_status timeline_sync(struct stream *stream);

#endif
