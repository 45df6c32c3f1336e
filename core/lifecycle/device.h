/* Opening and closing a device. */
#ifndef CORE_LIFECYCLE_DEVICE_H
#define CORE_LIFECYCLE_DEVICE_H

#include "stream/device.h"

/* The two halves of tenon_device_open, which tenon_device_adopt calls with its own checks between
 * them. `adoption` is null for a stream of Tenon's own. */
tenon_status device_select(const char *selector, const char *caller, selected_device *selected);
tenon_status device_open(const selected_device *selected, const struct adoption *adoption,
                         tenon_device **device);

#endif
