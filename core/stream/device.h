/* One open of a device, which is what a tenon_device stands for. It owns the streams, events,
 * graphs, modules and buffers that were made through it. */
#ifndef CORE_STREAM_DEVICE_H
#define CORE_STREAM_DEVICE_H

#include "base/handle.h"
#include "stream/physical.h"

/* The first member of an object that closing the device destroys, if the application has not. */
struct owned {
    list link;
    void (*destroy)(struct owned *self);
};

struct device {
    uint64_t handle;
    struct physical *physical;
    struct stream *stream; /* the one that it was opened with */
    list allocations;      /* guarded by the pool's lock */

    pthread_mutex_t lock; /* guards the two lists below */
    list owned;           /* newest first */
    list modules;
    /* The modules that tenon_module_require has loaded, linked through `earlier_required`. The
     * chain only grows, so it is read without the lock. */
    struct module *_Atomic required;
};

/* A native stream of the application, for Tenon to use in place of creating one. */
struct adoption {
    void *stream;
    void *context; /* the driver context that it belongs to; null if the backend has no choice */
};

/* Puts the object on the device's list, so that closing the device calls `destroy`. */
void device_own(struct device *device, struct owned *object, void (*destroy)(struct owned *self));

/* Takes the object off the device's list, and destroys it. */
void device_discard(struct device *device, struct owned *object);

#endif
