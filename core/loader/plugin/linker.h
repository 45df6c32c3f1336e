/* Has the dynamic linker open the very file that was checked. */
#ifndef CORE_LOADER_PLUGIN_LINKER_H
#define CORE_LOADER_PLUGIN_LINKER_H

#include "loader/plugin/plugin_file.h"

/* `path` is where `file` was opened. The library is never closed, and its name may refer to the
 * file's descriptor, which should therefore stay open. `base` is what the file's addresses are
 * relative to. The message is a clause. */
tenon_status linker_open(const char *path, const plugin_file *file, void **library, char **base);

#endif
