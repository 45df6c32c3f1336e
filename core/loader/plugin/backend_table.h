/* Brings the table of a backend, of any minor version, to the core's own. */
#ifndef CORE_LOADER_PLUGIN_BACKEND_TABLE_H
#define CORE_LOADER_PLUGIN_BACKEND_TABLE_H

#include <tenon/plugin.h>

/* Refuses another major version, a missing mandatory slot, and half of an optional group. `theirs`
 * may be null. The message is a clause. */
tenon_status backend_table_copy(const tenon_table *theirs, tenon_backend *ours);

#endif
