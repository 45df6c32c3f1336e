/* The messages of a choice that failed. Each sets the thread's message and gives the status. */
#ifndef CORE_LOADER_SELECTION_REFUSAL_H
#define CORE_LOADER_SELECTION_REFUSAL_H

#include "loader/selection/builds.h"

/* No build fits. `device` is null if the strict mode left no build that could list one. */
tenon_status refuse_mismatch(const builds *group, const tenon_device_info *device);

tenon_status refuse_conflict(const builds *group, const tenon_device_info *device);

/* The device already holds another build of this name. */
tenon_status refuse_second_build(const plugin *held, const candidate *wanted,
                                 const tenon_device_info *device);

/* A refused file stands among the builds of a backend that is being tried. */
tenon_status refuse_backend_file(const candidate *it);

/* No file has this plugin's or this backend's name. */
tenon_status refuse_unknown_plugin(const catalog *all, const char *name);
tenon_status refuse_unknown_backend(const catalog *all, const char *backend);

/* Appends a clause on why a build of the group was not chosen. */
void refusal_add_reason(text *to, const builds *group, const candidate *it);

#endif
