#ifndef TOOLS_TENON_INSPECT_H
#define TOOLS_TENON_INSPECT_H

#include <tenon/inspect.h>

/* Writes what a note says as members of the open JSON object. */
void json_plugin_members(const tenon_plugin_info *plugin);

#endif
