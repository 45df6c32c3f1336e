#include "idle_cache.h"

#include <stddef.h>

static idle_link *unlink_at(idle_link **link)
{
    idle_link *object = *link;
    if (object)
        *link = object->next;
    return object;
}

void *idle_cache_take(idle_cache *cache, bool (*fits)(const void *object, const void *key),
                      const void *key)
{
    pthread_mutex_lock(&cache->lock);
    idle_link **link = &cache->latest;
    while (*link && fits && !fits(*link, key))
        link = &(*link)->next;
    idle_link *taken = unlink_at(link);
    pthread_mutex_unlock(&cache->lock);
    return taken;
}

void *idle_cache_put(idle_cache *cache, idle_link *object, int capacity)
{
    pthread_mutex_lock(&cache->lock);
    object->next = cache->latest;
    cache->latest = object;
    idle_link **link = &cache->latest;
    for (int kept = 0; kept < capacity && *link; ++kept)
        link = &(*link)->next;
    idle_link *oldest = capacity > 0 ? unlink_at(link) : NULL;
    pthread_mutex_unlock(&cache->lock);
    return oldest;
}
