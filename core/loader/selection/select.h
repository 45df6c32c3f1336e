/* Which build is loaded: the rules of docs/architectures.md. Any thread may call. */
#ifndef CORE_LOADER_SELECTION_SELECT_H
#define CORE_LOADER_SELECTION_SELECT_H

#include "loader/plugin/plugin.h"

typedef struct selected_device {
    const plugin *plugin;
    /* The plugin's table at the core's own size: slots that it lacks are null, mandatory ones are
     * there, and optional groups are whole. It lives as long as the process. */
    const tenon_backend *backend;
    const char *tag; /* of the best image of the built-in kernels */
    tenon_device_info info;
} selected_device;

/* Resolves a selector as tenon_device_open describes. It creates nothing on any device. */
tenon_status select_device(const char *selector, selected_device *selected);

/* A callback that gives the build of this name that the device has loaded already, or null. */
typedef const plugin *select_held(void *context, const char *name);

/* Finds, checks and maps the one build of a kernel plugin that runs on the device, and gives the
 * tag of its best image. `folder` is null for the search path; a `name` with a slash is a path. A
 * build other than the one that `held` gives is a conflict, and is not mapped. */
tenon_status select_plugin(const selected_device *device, const char *folder, const char *name,
                           select_held *held, void *context, const plugin **found,
                           const char **tag);

#endif
