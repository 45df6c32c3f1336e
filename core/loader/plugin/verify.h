/* That a plugin's note, symbol and images agree. Messages are clauses, as in elf_file.h. */
#ifndef CORE_LOADER_PLUGIN_VERIFY_H
#define CORE_LOADER_PLUGIN_VERIFY_H

#include "loader/plugin/plugin.h"
#include "loader/plugin/plugin_file.h"

/* The unit's memory lasts only for the call. */
typedef tenon_status unit_visitor(const void *context, const plugin_unit *unit);

/* Checks the symbol, the units' tags and their digests. Each sound unit is shown to `visit`, which
 * may be null, so that the file is read once. Corrects the units' addresses if the notes were
 * moved. */
tenon_status verify_file(plugin_file *file, unit_visitor *visit, const void *context);

/* A unit_visitor whose context is a tenon_backend: its image_check. */
tenon_status verify_image(const void *backend, const plugin_unit *unit);

/* The unit, given where its payload lies in memory. It borrows the tag. */
plugin_unit unit_in_memory(const file_unit *unit, const char *payload);

bool unit_matches_digest(const unit_note *note, const plugin_unit *unit);

#endif
