/* What the trace says about a command. */
#ifndef CORE_SUBMIT_DESCRIBE_H
#define CORE_SUBMIT_DESCRIBE_H

#include "capture/command.h"
#include "stream/profiler.h"
#include "trace/file.h"

/* The command is not a control command. */
void describe_command(const struct command *command, struct trace_description *description);

/* Begins the profiler's range for a launch or a replay. Other commands get none. */
void describe_begin_range(const struct stream *stream, const struct command *command,
                          struct profiler_range *range);

#endif
