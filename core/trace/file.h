/* The process's trace file, in the Chrome trace format. It is valid JSON after every write, so a
 * crash leaves a trace that can be opened. */
#ifndef CORE_TRACE_FILE_H
#define CORE_TRACE_FILE_H

#include <tenon/tenon.h>

#include <stdbool.h>

/* The size of a buffer for a name from quote_string. Longer names are cut. */
enum {
    TRACE_NAME_BYTES = 160
};

struct trace_event {
    const char *phase; /* "X" for a span, "C" for a counter, "M" for a name */
    int track;
    const char *category, *name; /* already quoted */
    int64_t begin, end;          /* on the host's clock */
    const char *details;         /* the members of a JSON object */
};

/* The text of an event that is written later. It holds quoted copies, since the kernel or buffer
 * that it names may be gone by then. */
struct trace_description {
    const char *category;
    char name[TRACE_NAME_BYTES];
    char details[2 * TRACE_NAME_BYTES + 96];
};

/* Starts the trace, if TENON_TRACE asks for one and there is none. */
tenon_status trace_start(void);

bool trace_is_on(void);

/* A track is one row in a trace viewer. Each thread has one, and so has each stream. */
int trace_thread_track(void);

/* Makes a further track with this name. */
int trace_new_track(const char *name);

/* These may be called under any lock. A failed write ends the trace. */
void trace_add(const struct trace_event *event);
void trace_flush(void);

/* Flushes the file. If a write has failed, the first call after it reports that. */
tenon_status trace_check(void);

#endif
