/* The plugin files that one open or load can see. They are sorted by path, so nothing later can
 * depend on the order of the search path or of a folder. */
#ifndef CORE_LOADER_SELECTION_CATALOG_H
#define CORE_LOADER_SELECTION_CATALOG_H

#include "loader/selection/candidate.h"

/* Start from all zero. Release it even if a search fails. */
typedef struct catalog {
    candidate *files;
    size_t count, capacity;
    text places;       /* a line for each place that was searched, for messages */
    bool ignores_pins; /* true for a folder or file that the caller named */
    bool lists_others; /* set beforehand, to get files that are not *.so as well */
} catalog;

#define CATALOG_EACH(it, all) \
    for (candidate *it = (all)->files; it && it < (all)->files + (all)->count; ++it)

/* Searches TENON_PLUGIN_PATH and the folder beside libtenon. A refused pin or an unreadable folder
 * makes it fail, but the catalog still holds all the other files. */
tenon_status catalog_search_path(catalog *all);

tenon_status catalog_search_folder(catalog *all, const char *folder);
tenon_status catalog_add_file(catalog *all, const char *path);
void catalog_release(catalog *all);

/* For iterating over the backends that the files name, in sorted order: gives the one after
 * `previous`, or null. Start from "". */
const char *catalog_next_backend(const catalog *all, const char *previous);

/* The folder beside libtenon; empty if that cannot be found. */
const char *catalog_own_folder(void);

#endif
