/* Which build is loaded: the rules of docs/architectures.md. Any thread may call. */
#ifndef CORE_PLUGIN_SELECT_H
#define CORE_PLUGIN_SELECT_H

#include <tenon/plugin.h>

#include <stdbool.h>

/* A separately compiled part of an image. A zero byte follows the manifest and the binary. */
typedef struct plugin_unit {
    const char *tag;
    const char *manifest;
    const void *binary;
    uint64_t manifest_bytes, binary_bytes;
    bool overrides;
} plugin_unit;

/* A checked and mapped build. It lives as long as the process, and byte-identical files give the
 * same one, so builds are compared by address. */
typedef struct plugin {
    const char *path, *name, *backend, *archs, *version;
    const tenon_table *table; /* null if it has none */
    const plugin_unit *units; /* of every tag */
    size_t unit_count;
} plugin;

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

/* The build of this name that the asker already holds, or null. */
typedef const plugin *select_held(void *context, const char *name);

/* Finds, checks and maps the one build of a kernel plugin that runs on the device, and gives the
 * tag of its best image. `folder` is null for the search path; a `name` with a slash is a path. A
 * build other than the one that `held` gives is a conflict, and is not mapped. */
tenon_status select_plugin(const selected_device *device, const char *folder, const char *name,
                           select_held *held, void *context, const plugin **found,
                           const char **tag);

#endif
