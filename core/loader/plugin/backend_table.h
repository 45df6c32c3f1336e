/* Copying a backend's table of functions, which may be of an older or newer minor version, into one
 * of the size that this core was compiled with. */
#ifndef CORE_LOADER_PLUGIN_BACKEND_TABLE_H
#define CORE_LOADER_PLUGIN_BACKEND_TABLE_H

#include <tenon/plugin.h>

/* Slots that `theirs` lacks become null. Refuses a null table, another major version, a missing
 * mandatory slot, and a group of optional slots that is only partly filled. On failure the message
 * is a clause that follows the file's path; see elf_file.h. */
tenon_status backend_table_copy(const tenon_table *theirs, tenon_backend *ours);

#endif
