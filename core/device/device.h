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
    struct module *_Atomic required; /* a chain that only grows, and is read without the lock */
};

/* A stream of the application, and the context that it is in where that is a choice. */
struct adoption {
    void *stream, *context;
};

/* The two halves of tenon_device_open. `adoption` is null for a stream of Tenon's own. */
tenon_status device_select(const char *selector, const char *caller, selected_device *selected);
tenon_status device_open(const selected_device *selected, const struct adoption *adoption,
                         tenon_device **device);

/* Waits for the open's streams, and reports the first failure. `with_others` also waits for those
 * of other opens, which may be running this one's kernels; their failures stay their own. */
tenon_status device_sync(struct device *device, bool with_others);

void device_own(struct device *device, struct owned *object, void (*destroy)(struct owned *self));

/* Takes the object off the device's list, and destroys it. */
void device_discard(struct device *device, struct owned *object);

#endif
