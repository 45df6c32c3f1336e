#include "trace/file.h"

#include "base/clock.h"
#include "base/environment.h"
#include "base/error.h"
#include "base/quote.h"
#include "trace/path.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define HEAD "{\"displayTimeUnit\":\"ns\",\"traceEvents\":["
#define TAIL "\n]}\n"

enum {
    BUFFER_BYTES = 64 << 10,
    LONGEST_EVENT = 8 * TRACE_NAME_BYTES,
    /* A thread's track is its thread id, so the other tracks are numbered above any of those. */
    FIRST_TRACK = 1 << 23
};

static atomic_bool on;
static _Atomic pid_t owner; /* the process that opened the file, or 0 */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    int descriptor;
    char *path;
    off_t tail_at; /* where TAIL starts; each write overwrites it, and ends in a new one */
    int failure;   /* an errno that is still to be reported */
    bool has_events;
    char process_name[TRACE_NAME_BYTES];
    size_t used;
    char buffer[BUFFER_BYTES];
} file;

static bool write_at(const char *bytes, size_t size, off_t offset)
{
    while (size > 0) {
        const ssize_t written = pwrite(file.descriptor, bytes, size, offset);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return false;
        bytes += written;
        size -= (size_t)written;
        offset += written;
    }
    return true;
}

static void flush_locked(void)
{
    if (!on || file.used == 0)
        return;
    memcpy(file.buffer + file.used, TAIL, sizeof TAIL);
    if (write_at(file.buffer, file.used + strlen(TAIL), file.tail_at)) {
        file.tail_at += (off_t)file.used;
        file.used = 0;
        return;
    }
    file.failure = errno ? errno : EIO;
    on = false;
    /* Puts the old tail back, to keep the JSON valid. Its bytes were in the file before, so this
     * works even on a full disk. */
    if (file.tail_at > 0 && ftruncate(file.descriptor, file.tail_at + (off_t)strlen(TAIL)) == 0)
        (void)write_at(TAIL, strlen(TAIL), file.tail_at);
}

static void add_locked(const struct trace_event *event)
{
    if (file.used > BUFFER_BYTES - LONGEST_EVENT - sizeof TAIL)
        flush_locked();
    if (!on)
        return;
    /* Whole numbers only: the locale decides how a floating one is printed. */
    const int64_t length = event->end - event->begin;
    const int size = snprintf(
        file.buffer + file.used, LONGEST_EVENT,
        "%s\n{\"ph\":\"%s\",\"pid\":%ld,\"tid\":%d,\"cat\":\"%s\",\"name\":\"%s\",\"ts\":%" PRId64
        ".%03d,\"dur\":%" PRId64 ".%03d,\"args\":{%s}}",
        file.has_events ? "," : "", event->phase, (long)owner, event->track, event->category,
        event->name, event->begin / 1000, (int)(event->begin % 1000), length / 1000,
        (int)(length % 1000), event->details);
    if (size > 0 && size < LONGEST_EVENT) {
        file.used += (size_t)size;
        file.has_events = true;
    }
}

static void name_locked(const char *what, int track, const char *quoted)
{
    char details[TRACE_NAME_BYTES + 16];
    snprintf(details, sizeof details, "\"name\":\"%s\"", quoted);
    add_locked(&(struct trace_event){"M", track, "", what, 0, 0, details});
}

/* The child must not write its parent's events again, nor keep the file locked. */
static void stop_in_child(void)
{
    if (atomic_exchange(&on, false))
        close(file.descriptor);
}

static tenon_status check_locked(void)
{
    flush_locked();
    const int failure = file.failure;
    file.failure = 0;
    return failure ? TENON_FAIL(TENON_ERROR_IO, "the trace %s is incomplete: %s", file.path,
                                strerror(failure))
                   : TENON_OK;
}

static tenon_status start_locked(const char *pattern)
{
    if (owner)
        return TENON_OK;
    if (pthread_atfork(NULL, NULL, stop_in_child) != 0)
        return FAIL_NO_MEMORY();
    TRY(trace_path_claim(pattern, &file.descriptor, &file.path));
    tenon_log("writing a trace to %s", file.path);
    owner = getpid();
    on = true;
    memcpy(file.buffer, HEAD, sizeof HEAD);
    file.used = strlen(HEAD);
    if (!*file.process_name)
        quote_string(file.process_name, TRACE_NAME_BYTES, program_invocation_short_name);
    name_locked("process_name", owner, file.process_name);
    return check_locked();
}

tenon_status trace_start(void)
{
    const char *pattern = environment_get("TENON_TRACE");
    if (!pattern)
        return TENON_OK;
    pthread_mutex_lock(&lock);
    const tenon_status status = start_locked(pattern);
    pthread_mutex_unlock(&lock);
    return status;
}

bool trace_is_on(void)
{
    return atomic_load_explicit(&on, memory_order_relaxed);
}

int trace_thread_track(void)
{
    static _Thread_local int track;
    if (!track)
        track = (int)syscall(SYS_gettid);
    return track;
}

int trace_new_track(const char *name)
{
    static int tracks;
    char quoted[TRACE_NAME_BYTES];
    quote_string(quoted, sizeof quoted, name);
    pthread_mutex_lock(&lock);
    const int track = FIRST_TRACK + tracks++;
    name_locked("thread_name", track, quoted);
    pthread_mutex_unlock(&lock);
    return track;
}

void trace_add(const struct trace_event *event)
{
    pthread_mutex_lock(&lock);
    add_locked(event);
    pthread_mutex_unlock(&lock);
}

void trace_flush(void)
{
    pthread_mutex_lock(&lock);
    flush_locked();
    pthread_mutex_unlock(&lock);
}

tenon_status trace_check(void)
{
    pthread_mutex_lock(&lock);
    const tenon_status status = check_locked();
    pthread_mutex_unlock(&lock);
    return status;
}

void tenon_trace_name_process(const char *name)
{
    /* In a forked child, the lock may have been copied while a thread of the parent held it. */
    if (!name || (owner && owner != getpid()))
        return;
    pthread_mutex_lock(&lock);
    quote_string(file.process_name, TRACE_NAME_BYTES, name);
    name_locked("process_name", owner, file.process_name);
    pthread_mutex_unlock(&lock);
}

int64_t tenon_trace_begin(void)
{
    return UNLIKELY(trace_is_on()) ? clock_nanoseconds() : 0;
}

void tenon_trace_end(int64_t begun, const char *category, const char *name)
{
    if (begun <= 0 || !trace_is_on())
        return;
    char quoted[2][TRACE_NAME_BYTES];
    const int64_t now = clock_nanoseconds();
    quote_string(quoted[0], TRACE_NAME_BYTES, category ? category : "");
    quote_string(quoted[1], TRACE_NAME_BYTES, name ? name : "");
    trace_add(&(struct trace_event){"X", trace_thread_track(), quoted[0], quoted[1],
                                    begun < now ? begun : now, now, ""});
}
