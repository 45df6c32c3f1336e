/* Telling a backend that has the checker extension which buffers a command uses. */
#ifndef CORE_SUBMIT_OPERANDS_H
#define CORE_SUBMIT_OPERANDS_H

#include "capture/command.h"
#include "stream/stream.h"

/* The caller holds the stream's lock, and enqueues the command next. */
void operands_announce(struct stream *stream, const struct command *command);

#endif
