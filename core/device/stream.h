/* Streams. Work reaches one through device/command.h. */
#ifndef CORE_DEVICE_STREAM_H
#define CORE_DEVICE_STREAM_H

#include "device/device.h"
#include "device/fault.h"
#include "kernel/module.h"
#include "kernel/results.h"
#include "transfer/staging.h"

/* The bit of every stream that came too late to get one of its own. */
#define STREAM_SHARED_BIT ((uint64_t)1 << 63)

/* Why a stream's commands do not go straight to its backend. */
enum {
    STREAM_RECORDS = 1,
    STREAM_IS_TRACED = 2
};

struct stream {
    list link; /* in the physical device's streams */
    uint64_t handle;
    struct device *device;
    struct physical *physical;
    const tenon_backend *backend;
    tenon_backend_stream *native;
    struct lock lock; /* held round each submitting call to the backend */
    bool sync_each_launch;
    _Atomic uint32_t detours;

    uint64_t bit;               /* stands for this stream among an allocation's users */
    _Atomic uint64_t synced_at; /* the pool's clock before the latest wait that succeeded */
    tenon_backend_event *end;   /* for stream_follow; made on first use */

    struct fault fault;
    struct results results;
    struct staging staging;

    pthread_mutex_t recording_lock;
    struct graph *recording;   /* see graph/record.h */
    struct timeline *timeline; /* see trace/timeline.h */
};

static inline uint32_t stream_detours(const struct stream *stream)
{
    return atomic_load_explicit(&stream->detours, memory_order_relaxed);
}

/* Call before the stream is given work on the allocation. The caller holds no stream's lock. */
static inline tenon_status stream_use(struct stream *stream, struct allocation *allocation)
{
    if (atomic_load_explicit(&allocation->users, memory_order_relaxed) & stream->bit &
        ~STREAM_SHARED_BIT)
        return TENON_OK;
    return pool_add_user(stream, allocation);
}

/* For device/command.h and its inline case. The caller holds the stream's lock. */
static inline tenon_status stream_enqueue_launch(struct stream *stream, const struct kernel *kernel,
                                                 const tenon_launch_info *info)
{
    fault_note_launch(&stream->fault, kernel->handle);
    return stream->backend->launch(stream->native, kernel->native, info);
}

/* `adoption` is null for a stream of Tenon's own. */
tenon_status stream_create(struct device *device, const struct adoption *adoption,
                           struct stream **stream);

/* Destroys the streams that the device still has, which are idle. */
void stream_destroy_all(struct device *device);

tenon_status stream_sync(struct stream *stream);

/* The same for a caller that only needs the stream idle: a fault is left to its owner. */
tenon_status stream_drain(struct stream *stream);

/* Makes later work on `stream` wait for the work now on `earlier`, which is on the same physical
 * device. The caller holds the list of streams, and no stream's lock. */
tenon_status stream_follow(struct stream *stream, struct stream *earlier);

#endif
