/* A stream, and waiting for one. Work reaches a stream only through submit/submit.h. */
#ifndef CORE_STREAM_STREAM_H
#define CORE_STREAM_STREAM_H

#include "stream/device.h"
#include "stream/fault.h"
#include "stream/mailbox.h"
#include "stream/messages.h"
#include "stream/profiler.h"
#include "stream/staging_state.h"

/* A set of streams is a 64-bit mask. The first 63 streams of a device have a bit each, and all the
 * others share this one, so finding it in a mask does not show that a given stream is there. */
#define STREAM_SHARED_BIT ((uint64_t)1 << 63)

/* The slow-path flags: why a stream's commands do not go straight to its backend. */
enum {
    STREAM_RECORDS = 1,
    STREAM_IS_TRACED = 2,
    STREAM_IS_PROFILED = 4,
    STREAM_IS_CHECKED = 8 /* its backend has the checker extension */
};

struct stream {
    list link; /* in the physical device's streams */
    uint64_t handle;
    struct device *device;
    struct physical *physical;
    const tenon_backend *backend;
    tenon_backend_stream *native;
    /* Held during each call that gives the backend work. A backend such as cpu runs the kernel
     * within that call, so taking this lock can mean waiting for a whole kernel. */
    struct lock lock;
    bool sync_each_launch; /* TENON_SYNC is set */
    _Atomic uint32_t slow_path_flags;

    uint64_t bit; /* stands for this stream in a set, such as an allocation's users */
    /* The pool's clock when the latest successful wait began. The stream has finished with every
     * block that was freed up to then. */
    _Atomic uint64_t synced_at;
    tenon_backend_event *end; /* the event that stream_wait_for_stream records; made on first use */

    struct fault fault;
    struct results results;
    struct messages messages;
    struct staging staging;

    pthread_mutex_t recording_lock;
    struct graph *recording;   /* the graph being captured, or null: see capture/capture.h */
    struct timeline *timeline; /* null unless there is a trace: see stream/timeline.h */
    const tenon_profiler_extension *profiler; /* null unless a tool is listening */
    struct profiler_range section;            /* outside a recording; guarded by `recording_lock` */
};

static inline uint32_t stream_slow_path_flags(const struct stream *stream)
{
    return atomic_load_explicit(&stream->slow_path_flags, memory_order_relaxed);
}

/* Whether the stream is in the set `streams`, and has not been waited for since the pool's clock
 * showed `freed_at`. If so, it may still be working on a block that was freed then. */
static inline bool stream_may_still_use(const struct stream *stream, uint64_t streams,
                                        uint64_t freed_at)
{
    return (stream->bit & streams) && stream->synced_at < freed_at;
}

/* Waits for the work that is queued, and gives any fault that the host can see by then. It submits
 * nothing, so it misses a device assert that has yet to be downloaded: whoever reports to the
 * application calls stream_sync of submit/sync.h. */
tenon_status stream_wait_idle(struct stream *stream);

/* The same for a caller that only needs the stream idle. A device fault is no failure here: it
 * stays on the stream, whose owner will see it. */
tenon_status stream_drain(struct stream *stream);

/* Call after waiting for only some of the stream's work. Gives any fault that kernels have raised,
 * or have caused by leaving a result unset. `receipts` is how many of those were ready when the
 * awaited work was queued. */
tenon_status stream_check_progress(struct stream *stream, uint64_t receipts);

#endif
