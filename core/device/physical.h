/* A physical device: what all the opens of one device share.
 *
 * The order of locks: an open's, a module's, the list of wrappings, the pool's (`growing`, then
 * `trimming`, then `lock`), the list of streams, a stream's. */
#ifndef CORE_DEVICE_PHYSICAL_H
#define CORE_DEVICE_PHYSICAL_H

#include "base/list.h"
#include "loader/selection/select.h"
#include "memory/pool.h"

#include <tenon/backend/native.h>

#include <pthread.h>

struct physical {
    list link;
    size_t opens;
    selected_device selected;
    const tenon_backend *backend;
    tenon_backend_device *native;
    const tenon_native_extension *extension; /* or null */
    void *context; /* the application's, if the device was opened in that */
    struct module *builtins;
    struct pool pool;
    _Atomic uint32_t processes; /* that share the device */

    pthread_mutex_t wrappings_lock; /* also held while the backend wraps or unwraps */
    list host_wrappings;

    pthread_rwlock_t streams_lock; /* a reader may lock again */
    list streams;                  /* of every open */
    uint64_t stream_bits;          /* those that a stream has to itself */
};

/* Shares the device if it is open, else opens it. Each native `context` of the application makes a
 * device of its own; null asks for Tenon's. */
tenon_status physical_acquire(const selected_device *selected, void *context,
                              struct physical **physical);

/* The last release closes the device. The caller's streams and modules are gone. */
void physical_release(struct physical *physical);

/* Waits for the streams of every open. A fault is no failure here: it sticks to its stream. */
tenon_status physical_sync(struct physical *physical);

static inline const char *physical_id(const struct physical *physical)
{
    return physical->selected.info.id;
}

#endif
