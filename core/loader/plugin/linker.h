/* Making dlopen load exactly the file that was checked, even if its path has been replaced
 * since. */
#ifndef CORE_LOADER_PLUGIN_LINKER_H
#define CORE_LOADER_PLUGIN_LINKER_H

#include "loader/plugin/plugin_file.h"

/* `path` is where `file` was opened. The library is never closed. Its name may be /proc/PID/fd/N,
 * so the file's descriptor must stay open. `base` receives the load address. On failure the message
 * is a clause that follows the file's path; see elf_file.h. */
tenon_status linker_open(const char *path, const plugin_file *file, void **library, char **base);

#endif
