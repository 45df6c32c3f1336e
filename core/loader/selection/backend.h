/* One backend's builds, and the one among them that lists devices and ranks tags for all. */
#ifndef CORE_LOADER_SELECTION_BACKEND_H
#define CORE_LOADER_SELECTION_BACKEND_H

#include "loader/selection/builds.h"
#include "loader/selection/select.h"

typedef struct backend_builds {
    builds group;
    candidate *lister;
    const tenon_backend *table; /* the lister's */
} backend_builds;

/* Maps the lister. It does not start the driver. It borrows the name. */
tenon_status backend_begin(backend_builds *backend, catalog *all, const char *name);

/* At least 1, or TENON_ERROR_NO_DEVICE with the cause. */
tenon_status backend_count(const tenon_backend *table, uint32_t *count);

tenon_status backend_describe(const tenon_backend *table, const char *name, uint32_t index,
                              tenon_device_info *info);

/* Chooses and maps the build that serves a device which the lister described. */
tenon_status backend_select(backend_builds *backend, const tenon_device_info *info,
                            selected_device *selected);

/* The mapped plugin's own copy of one of its tags. */
const char *mapped_tag(const plugin *mapped, const char *tag);

#endif
