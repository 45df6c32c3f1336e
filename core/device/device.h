/* One open of a device: the owner of the streams, events, modules and buffers made through it. */
#ifndef CORE_DEVICE_DEVICE_H
#define CORE_DEVICE_DEVICE_H

#include "base/handle.h"
#include "device/physical.h"

/* The first member of an object that closing the device destroys, if the application has not. */
struct owned {
    list link;
    void (*destroy)(struct owned *self);
};

struct device {
    uint64_t handle;
    struct physical *physical;
    struct stream *stream;
    list allocations; /* under the pool's lock */

    pthread_mutex_t lock;
    list owned; /* newest first */
    list modules;
};

void device_own(struct device *device, struct owned *object, void (*destroy)(struct owned *self));

/* Takes the object off the device's list, and destroys it. */
void device_discard(struct device *device, struct owned *object);

#endif
