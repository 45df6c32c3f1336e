#include "shelf.h"

#include <stddef.h>

static shelved *unlink_at(shelved **link)
{
    shelved *object = *link;
    if (object)
        *link = object->next;
    return object;
}

void *shelf_take(shelf *from, bool (*fits)(const void *object, const void *key), const void *key)
{
    pthread_mutex_lock(&from->lock);
    shelved **link = &from->latest;
    while (*link && fits && !fits(*link, key))
        link = &(*link)->next;
    shelved *taken = unlink_at(link);
    pthread_mutex_unlock(&from->lock);
    return taken;
}

void *shelf_put(shelf *onto, shelved *object, int capacity)
{
    pthread_mutex_lock(&onto->lock);
    object->next = onto->latest;
    onto->latest = object;
    shelved **link = &onto->latest;
    for (int kept = 0; kept < capacity && *link; ++kept)
        link = &(*link)->next;
    shelved *oldest = capacity > 0 ? unlink_at(link) : NULL;
    pthread_mutex_unlock(&onto->lock);
    return oldest;
}
