/* The process's trace, in the Chrome trace format. The file is whole JSON after every write. */
#ifndef CORE_TRACE_FILE_H
#define CORE_TRACE_FILE_H

#include <tenon/tenon.h>

#include <stdbool.h>

/* The room for a string that quote_string has made fit. */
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

/* The track of the calling thread. */
int trace_thread_track(void);

/* Makes a track with this name. */
int trace_new_track(const char *name);

/* These may be called under any lock. A failed write ends the trace. */
void trace_add(const struct trace_event *event);
void trace_flush(void);

/* Flushes, and reports a failed write, once. */
tenon_status trace_check(void);

#endif
