/* Opening and closing a physical device, which its opens share by a reference count. */
#ifndef CORE_LIFECYCLE_PHYSICAL_H
#define CORE_LIFECYCLE_PHYSICAL_H

#include "stream/physical.h"

/* Shares the device if it is open, and otherwise opens it. Each driver `context` of the application
 * makes a physical device of its own; null asks for Tenon's context. */
tenon_status physical_acquire(const selected_device *selected, void *context,
                              struct physical **physical);

/* The last release closes the device. The caller has destroyed its own streams and modules. */
void physical_release(struct physical *physical);

#endif
