/* Checking that a plugin's note, exported symbol and images agree with each other. On failure the
 * message is a clause that follows the file's path; see elf_file.h. */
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

/* A unit_visitor that runs the image_check of the tenon_backend that is its context. */
tenon_status verify_image(const void *backend, const plugin_unit *unit);

/* Describes a unit whose payload is in memory at `payload`. The result points to the tag in
 * `unit`. */
plugin_unit unit_in_memory(const file_unit *unit, const char *payload);

bool unit_matches_digest(const unit_note *note, const plugin_unit *unit);

#endif
