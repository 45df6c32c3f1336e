/* Named ranges for the vendor's profiler, through the backend's extension of that name. */
#ifndef CORE_STREAM_PROFILER_H
#define CORE_STREAM_PROFILER_H

#include <tenon/backend/profiler.h>

#include <stdbool.h>

struct stream;

/* All zero is closed. */
struct profiler_range {
    uint64_t id;
    bool is_open;
};

/* Sends a new stream's commands down the slow path, if a tool is listening. */
void profiler_attach(struct stream *stream);

/* Ends the range if it is open, and then begins one of this name unless that is null. Does nothing
 * if no tool is listening. */
void profiler_switch(const struct stream *stream, struct profiler_range *range, const char *name);

#endif
