/* Follows a selector to the devices that its first present choice offers. */
#ifndef CORE_LOADER_SELECTION_RESOLVE_H
#define CORE_LOADER_SELECTION_RESOLVE_H

#include "loader/selection/catalog.h"
#include "loader/selection/select.h"

/* Set `wants_all`, and leave the rest zero. The caller frees `devices` either way. */
typedef struct offer {
    bool wants_all; /* else only the first that fits */
    selected_device *devices;
    size_t count;
    bool is_auto, has_index; /* of the choice that offered them */
} offer;

/* On success there is at least one device. `selector` is as for tenon_device_open. */
tenon_status resolve_selector(catalog *all, const char *selector, offer *found);

#endif
