/* Finding a plugin's images after a tool has moved its notes.
 *
 * A unit's note gives its payload's address relative to the note itself. To lengthen a run path,
 * patchelf moves the notes to the end of the file, and leaves the payloads where they are. Every
 * unit's address is then wrong by the same distance, which finding the first payload reveals. */
#ifndef CORE_LOADER_PLUGIN_MOVED_NOTES_H
#define CORE_LOADER_PLUGIN_MOVED_NOTES_H

#include "loader/plugin/plugin_file.h"

/* Searches the read-only data for the payload that has the first unit's digest, and corrects the
 * address of every unit. If there is none, it succeeds and changes nothing. */
tenon_status moved_notes_correct(plugin_file *file);

#endif
