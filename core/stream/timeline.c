#include "stream/timeline.h"

#include "base/clock.h"
#include "base/fp_modes.h"
#include "stream/stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PENDING = 512,
    EXIT_PATIENCE_NANOSECONDS = 1000000000
};

/* A command that was submitted, and is not yet in the trace. */
struct pending {
    tenon_backend_event *start, *end; /* made on first use */
    bool timed;                       /* both were recorded */
    /* The host's clock before and after the backend's call. */
    int64_t submitted, returned;
    struct trace_description description;
};

/* Guarded by the stream's lock. */
struct timeline {
    list link;
    struct stream *stream;
    int track;
    tenon_backend_event *anchor; /* the latest event that was read, or null */
    int64_t anchor_time;         /* when that event happened, on the host's clock */
    int64_t shown_until;         /* the end of the last span that was written */
    _Atomic uint64_t added;      /* commands from `written` up to `added` are in the ring */
    uint64_t written;
    struct pending ring[PENDING];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static list timelines = {&timelines, &timelines};

static bool record_event(struct stream *stream, tenon_backend_event **event)
{
    const tenon_backend *backend = stream->backend;
    tenon_backend_event *made = *event;
    if (!made && CALL_BACKEND(backend->event_create(stream->physical->native, &made)) != TENON_OK)
        return false;
    *event = made;
    return CALL_BACKEND(backend->event_record(stream->native, made)) == TENON_OK;
}

static bool measure(const tenon_backend *backend, tenon_backend_event *from,
                    tenon_backend_event *to, int64_t *nanoseconds)
{
    USE_DEFAULT_FP_MODES();
    double seconds = 0;
    if (backend->event_sync(to) != TENON_OK ||
        backend->event_elapsed(from, to, &seconds) != TENON_OK)
        return false;
    *nanoseconds = seconds > 0 ? (int64_t)(1e9 * seconds + 0.5) : 0;
    return true;
}

/* Works out when a command ran, on the host's clock. Drivers give intervals in single precision, so
 * a long one would be inexact: each command is measured from the end of the one before, which then
 * becomes the anchor. The device's clock drifts from the host's, so the result is clamped: work
 * cannot start before it was submitted, or end in the future. */
static bool find_host_time(struct timeline *self, struct pending *span, int64_t *begin,
                           int64_t *length)
{
    const tenon_backend *backend = self->stream->backend;
    int64_t gap = 0;
    if (!span->timed || !measure(backend, self->anchor, span->start, &gap) ||
        !measure(backend, span->start, span->end, length))
        return false;
    const int64_t latest = clock_nanoseconds() - *length;
    *begin = self->anchor_time + gap < latest ? self->anchor_time + gap : latest;
    *begin = *begin > span->submitted ? *begin : span->submitted;

    tenon_backend_event *spare = self->anchor;
    self->anchor = span->end;
    self->anchor_time = *begin + *length;
    span->end = spare;
    return true;
}

static void write_until(struct timeline *self, uint64_t end)
{
    for (; self->written < end; ++self->written) {
        struct pending *span = &self->ring[self->written % PENDING];
        char details[sizeof span->description.details + 32];
        int64_t begin = 0;
        int64_t length = 0;
        const bool is_timed = find_host_time(self, span, &begin, &length);
        if (!is_timed) {
            begin = span->submitted;
            length = span->returned - begin;
        }
        /* Viewers drop spans of one track that overlap. */
        begin = begin > self->shown_until ? begin : self->shown_until;
        self->shown_until = begin + length;
        snprintf(details, sizeof details, "%s%s", span->description.details,
                 is_timed ? "" : ",\"clock\":\"host\"");
        trace_add(&(struct trace_event){"X", self->track, span->description.category,
                                        span->description.name, begin, begin + length, details});
    }
}

void timeline_before(struct stream *stream, const struct trace_description *description)
{
    struct timeline *self = stream->timeline;
    if (self->added - self->written == PENDING)
        write_until(self, self->written + 1);
    struct pending *span = &self->ring[self->added % PENDING];
    span->description = *description;
    span->submitted = clock_nanoseconds();
    span->timed = self->anchor && record_event(stream, &span->start);
}

void timeline_after(struct stream *stream)
{
    struct timeline *self = stream->timeline;
    struct pending *span = &self->ring[self->added % PENDING];
    span->timed = span->timed && record_event(stream, &span->end);
    span->returned = clock_nanoseconds();
    ++self->added;
}

tenon_status timeline_sync(struct stream *stream)
{
    const uint64_t added = stream->timeline->added;
    const int64_t begun = tenon_trace_begin();
    tenon_failure first =
        tenon_failure_begin(CALL_BACKEND(stream->backend->stream_sync(stream->native)));
    tenon_trace_end(begun, "wait", "sync");
    lock_take(&stream->lock);
    write_until(stream->timeline, added);
    lock_give(&stream->lock);
    trace_flush();
    return tenon_failure_end(&first);
}

static void write_all_at_exit(void)
{
    if (!trace_is_on())
        return;
    const int64_t deadline = clock_nanoseconds() + EXIT_PATIENCE_NANOSECONDS;
    pthread_mutex_lock(&lock);
    LIST_EACH(timeline, each, &timelines) {
        /* Another thread may be in the middle of a command that never ends. */
        if (!lock_take_before(&each->stream->lock, deadline))
            continue;
        write_until(each, each->added);
        lock_give(&each->stream->lock);
    }
    pthread_mutex_unlock(&lock);
    trace_flush();
}

static tenon_status add_to_list(struct timeline *self)
{
    static const tenon_backend *latest;
    static unsigned streams;
    char name[TRACE_NAME_BYTES];
    pthread_mutex_lock(&lock);
    snprintf(name, sizeof name, "%s stream %u", physical_id(self->stream->physical), ++streams);
    self->track = trace_new_track(name);
    list_push(&timelines, &self->link);
    /* Exit handlers run in reverse order. This one is registered after the driver's own, so it runs
     * while the driver still works. */
    const bool watched = latest == self->stream->backend || atexit(write_all_at_exit) == 0;
    latest = watched ? self->stream->backend : latest;
    pthread_mutex_unlock(&lock);
    return watched ? TENON_OK : FAIL_NO_MEMORY();
}

tenon_status timeline_create(struct stream *stream)
{
    if (!trace_is_on())
        return TENON_OK;
    struct timeline *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    const tenon_backend *backend = stream->backend;
    self->stream = stream;
    if (backend->event_create && !(record_event(stream, &self->anchor) &&
                                   CALL_BACKEND(backend->event_sync(self->anchor)) == TENON_OK)) {
        tenon_log("tracing a stream by the host's clock: %s", tenon_last_error());
        if (self->anchor)
            CALL_BACKEND(backend->event_destroy(self->anchor));
        self->anchor = NULL;
    }
    self->anchor_time = clock_nanoseconds();
    stream->timeline = self;
    stream->slow_path_flags |= STREAM_IS_TRACED;
    return add_to_list(self);
}

void timeline_destroy(struct stream *stream)
{
    struct timeline *self = stream->timeline;
    if (!self)
        return;
    pthread_mutex_lock(&lock);
    list_remove(&self->link);
    pthread_mutex_unlock(&lock);
    write_until(self, self->added);
    for (struct pending *span = self->ring; span < self->ring + PENDING; ++span) {
        if (span->start)
            CALL_BACKEND(stream->backend->event_destroy(span->start));
        if (span->end)
            CALL_BACKEND(stream->backend->event_destroy(span->end));
    }
    if (self->anchor)
        CALL_BACKEND(stream->backend->event_destroy(self->anchor));
    free(self);
}
