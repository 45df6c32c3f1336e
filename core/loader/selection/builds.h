/* The builds of one name for one backend, and the table that chooses among them. */
#ifndef CORE_LOADER_SELECTION_BUILDS_H
#define CORE_LOADER_SELECTION_BUILDS_H

#include "loader/selection/catalog.h"

#define STRICT_PREFIX "TENON_ARCH_"

enum {
    STRICT_VARIABLE_BYTES = sizeof STRICT_PREFIX + BACKEND_NAME_MAX_BYTES
};

typedef struct builds {
    catalog *all;
    const char *name, *backend;
    bool is_backend;
    char variable[STRICT_VARIABLE_BYTES];            /* of the strict mode */
    char strict[SET_MAX_TAGS * (TAG_MAX_BYTES + 1)]; /* its canonical set, or empty */
} builds;

#define BUILDS_EACH(it, group)     \
    CATALOG_EACH(it, (group)->all) \
        if (candidate_is(it, (group)->name, (group)->backend))

/* Applies pins and the strict mode, which need no plugin's code. It borrows the names. */
tenon_status builds_gather(builds *group, catalog *all, const char *name, const char *backend);

/* Whether pins and the strict mode leave this build in play. */
bool builds_considers(const candidate *it);

/* Gives the one build that fits, checked but not mapped, and leaves each build's standing. */
tenon_status builds_choose(builds *group, const tenon_backend *judge,
                           const tenon_device_info *device, candidate **chosen);

/* The name of the strict mode's variable for a valid backend name. */
void builds_name_variable(const char *backend, char variable[STRICT_VARIABLE_BYTES]);

#endif
