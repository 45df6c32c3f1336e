/* The list of plugins that this process has loaded. None is ever unloaded. On failure the message
 * is a clause that follows the file's path; see elf_file.h. */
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

/* Sets `found` to the loaded plugin whose file has the same bytes as `file`, or to null. */
tenon_status loaded_find(const plugin_file *file, const loaded **found);

/* Loads a verified file that loaded_find did not find. Takes over `file`, which the caller must not
 * close. */
tenon_status loaded_add(const char *path, plugin_file *file, const loaded **added);

#endif
