/* A cache of idle objects that threads share. A thread takes an object out while it uses it, and
 * puts it back afterwards, so the lock is never held during work. */
#ifndef FV_IDLE_CACHE_H
#define FV_IDLE_CACHE_H

#include <pthread.h>
#include <stdbool.h>

/* Must be the first member of a cached object. */
typedef struct idle_link {
    struct idle_link *next;
} idle_link;

typedef struct idle_cache {
    pthread_mutex_t lock;
    idle_link *latest;
} idle_cache;

#define IDLE_CACHE_EMPTY                \
    {                                   \
        PTHREAD_MUTEX_INITIALIZER, NULL \
    }

/* Takes out the most recently added object that `fits` the key, or that of all if `fits` is null.
 * Gives null if there is none. */
void *idle_cache_take(idle_cache *cache, bool (*fits)(const void *object, const void *key),
                      const void *key);

/* Adds an object. If the cache then holds more than `capacity`, this takes the oldest out and gives
 * it, for the caller to destroy. A capacity of 0 sets no limit. */
void *idle_cache_put(idle_cache *cache, idle_link *object, int capacity);

#endif
