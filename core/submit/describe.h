/* What the trace says about a command. */
#ifndef CORE_SUBMIT_DESCRIBE_H
#define CORE_SUBMIT_DESCRIBE_H

#include "capture/command.h"
#include "trace/file.h"

/* The command is not a control command. */
void describe_command(const struct command *command, struct trace_description *description);

#endif
