/* The plugins that this process has mapped. They stay for its life. Messages are clauses. */
#ifndef CORE_LOADER_PLUGIN_LOADED_H
#define CORE_LOADER_PLUGIN_LOADED_H

#include "loader/plugin/plugin.h"
#include "loader/plugin/plugin_file.h"

typedef struct loaded {
    plugin plugin;
    tenon_backend backend; /* all zero for a kernel plugin */
    plugin_file file;
    const struct loaded *earlier;
} loaded;

/* The mapped plugin with the same bytes as `file`, or null. */
tenon_status loaded_find(const plugin_file *file, const loaded **found);

/* Maps a verified file that loaded_find does not know, and closes or keeps it. */
tenon_status loaded_add(const char *path, plugin_file *file, const loaded **added);

#endif
