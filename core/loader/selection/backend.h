/* The installed builds of one backend plugin. Choosing among them needs the device's architecture,
 * which only a backend can tell. So one build, the enumerator, is loaded first, and lists the
 * devices and ranks the tags for all of them. It is the one of the highest version. */
#ifndef CORE_LOADER_SELECTION_BACKEND_H
#define CORE_LOADER_SELECTION_BACKEND_H

#include "loader/selection/builds.h"
#include "loader/selection/select.h"

#include <tenon/backend/shared.h>

typedef struct backend_builds {
    builds group;
    candidate *enumerator;
    const tenon_backend *table; /* the enumerator's */
} backend_builds;

/* Finds the builds and loads the enumerator, without starting its driver. `name` must outlive
 * `backend`. */
tenon_status backend_begin(backend_builds *backend, catalog *all, const char *name);

/* Counts the devices. If there are none, fails with TENON_ERROR_NO_DEVICE and the cause. */
tenon_status backend_count(const tenon_backend *table, uint32_t *count);

tenon_status backend_describe(const tenon_backend *table, const char *name, uint32_t index,
                              tenon_device_info *info);

/* The backend's table for dynamic shared memory. Null if it has none, or one that lacks a slot. */
const tenon_shared_extension *backend_find_shared(const tenon_backend *table);

/* As tenon_device_shared_limit. */
tenon_status backend_shared_limit(const selected_device *device, uint64_t *bytes);

/* Chooses and loads the build that fits a device which the enumerator described. */
tenon_status backend_select(backend_builds *backend, const tenon_device_info *info,
                            selected_device *selected);

/* The loaded plugin's own copy of the string `tag`, which lives as long as the process. */
const char *mapped_tag(const plugin *mapped, const char *tag);

#endif
