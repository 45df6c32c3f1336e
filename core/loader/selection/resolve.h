/* Resolving a selector, such as "cuda,cpu", to devices: those of its first choice that is
 * present. */
#ifndef CORE_LOADER_SELECTION_RESOLVE_H
#define CORE_LOADER_SELECTION_RESOLVE_H

#include "loader/selection/catalog.h"
#include "loader/selection/select.h"

/* Set `wants_all`, and leave the rest zero. The caller frees `devices`, even after a failure. */
typedef struct resolved_devices {
    bool wants_all; /* else only the first that fits */
    selected_device *devices;
    size_t count;
    bool is_auto, has_index; /* describe the choice that gave the devices */
} resolved_devices;

/* On success there is at least one device. `selector` is as for tenon_device_open. */
tenon_status resolve_selector(catalog *all, const char *selector, resolved_devices *found);

#endif
