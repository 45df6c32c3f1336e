/* What the trace says about commands and allocations. */
#ifndef CORE_TRACE_DESCRIBE_H
#define CORE_TRACE_DESCRIBE_H

#include "device/command.h"
#include "trace/file.h"

/* Quoted copies, since a kernel or a buffer may be gone before its work is written. */
struct description {
    const char *category;
    char name[TRACE_NAME_BYTES];
    char details[2 * TRACE_NAME_BYTES + 96];
};

void trace_describe_command(const struct command *command, struct description *description);

/* `category` is "allocate" or "free". */
void trace_describe_memory(const char *category, const char *label, uint64_t bytes,
                           struct description *description);

/* Adds a span of this thread that ends now, and the bytes that are live on the device. The caller
 * does not hold the pool's lock. */
void trace_add_memory(struct physical *physical, int64_t begun,
                      const struct description *description);

#endif
