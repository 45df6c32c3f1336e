/* Asks a backend about the tags of a canonical set. */
#ifndef CORE_LOADER_SELECTION_RANKING_H
#define CORE_LOADER_SELECTION_RANKING_H

#include "loader/plugin/spelling.h"

#include <tenon/plugin.h>

/* Fails as the backend's tag_check does, on the first tag that it does not know. */
tenon_status ranking_check_set(const tenon_backend *backend_table, const char *set);

/* Gives the tag that the backend ranks highest for the device, and in a tie the first of the set.
 * If none runs there, fails with TENON_ERROR_ARCH_MISMATCH and the backend's reasons. */
tenon_status ranking_best(const tenon_backend *backend_table, const char *set,
                          const char *device_arch, char best[TAG_MAX_BYTES + 1]);

#endif
