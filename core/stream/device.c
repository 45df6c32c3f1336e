#include "stream/device.h"

void device_own(struct device *device, struct owned *object, void (*destroy)(struct owned *self))
{
    object->destroy = destroy;
    pthread_mutex_lock(&device->lock);
    list_push(&device->owned, &object->link);
    pthread_mutex_unlock(&device->lock);
}

void device_discard(struct device *device, struct owned *object)
{
    pthread_mutex_lock(&device->lock);
    list_remove(&object->link);
    pthread_mutex_unlock(&device->lock);
    object->destroy(object);
}
