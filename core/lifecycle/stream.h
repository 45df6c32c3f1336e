/* Creating and destroying streams. */
#ifndef CORE_LIFECYCLE_STREAM_H
#define CORE_LIFECYCLE_STREAM_H

#include "stream/stream.h"

/* `adoption` is null for a stream of Tenon's own. */
tenon_status stream_create(struct device *device, const struct adoption *adoption,
                           struct stream **stream);

/* Destroys the streams that a closing device still has. The caller has waited for them. */
void stream_destroy_all(struct device *device);

#endif
