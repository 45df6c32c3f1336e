/* The data of a stream's ring of staging buffers. It is declared in this layer because
 * `struct stream` embeds it; the code that works on it is in transfer/staging.c. */
#ifndef CORE_STREAM_STAGING_STATE_H
#define CORE_STREAM_STAGING_STATE_H

#include <tenon/plugin.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

enum {
    STAGING_SLOTS = 16
};

/* One block of pinned memory in the ring. */
struct staging_slot {
    char *host;                   /* null until the slot is first needed */
    tenon_backend_event *drained; /* null if the backend has no events */
    bool is_busy;                 /* the stream has work queued that uses the slot */
    bool is_marked;               /* `drained` was recorded after that work */
};

struct staging {
    pthread_mutex_t lock; /* held for a whole transfer */
    int64_t slot_bytes;
    struct staging_slot slots[STAGING_SLOTS];
    int current;        /* the slot that the latest transfer ended in */
    int64_t used_bytes; /* of that slot */
    /* How many transfers were queued, and how many of those a wait for the stream has covered. When
     * the two are equal, every slot is idle. */
    _Atomic uint64_t queued, finished;
};

#endif
