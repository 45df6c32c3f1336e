/* The messages of a choice that failed. Each sets the thread's message and gives the status. */
#ifndef CORE_LOADER_SELECTION_REFUSAL_H
#define CORE_LOADER_SELECTION_REFUSAL_H

#include "loader/selection/builds.h"

/* No build fits. `device` is null if the strict mode excluded every build of a backend, so that
 * none could list the devices. */
tenon_status refuse_mismatch(const builds *group, const tenon_device_info *device);

tenon_status refuse_conflict(const builds *group, const tenon_device_info *device);

/* The device already holds another build of this name. */
tenon_status refuse_second_build(const plugin *held, const candidate *wanted,
                                 const tenon_device_info *device);

/* One of a backend's builds is damaged or otherwise refused, which fails any use of that
 * backend. */
tenon_status refuse_backend_file(const candidate *it);

/* No file has this plugin's or this backend's name. */
tenon_status refuse_unknown_plugin(const catalog *all, const char *name);
tenon_status refuse_unknown_backend(const catalog *all, const char *backend);

/* Appends why a build was not chosen, as words that follow its path. */
void refusal_add_reason(text *to, const builds *group, const candidate *it);

#endif
