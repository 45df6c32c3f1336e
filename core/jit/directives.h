/* Rewriting the directives of one file so that they name gathered headers by their aliases. */
#ifndef CORE_JIT_DIRECTIVES_H
#define CORE_JIT_DIRECTIVES_H

#include "jit/sources.h"

/* Appends `contents` to the file's rewritten text, line for line, and adds the headers that it
 * names to the sources. `contents` is as line_read needs it. */
tenon_status directives_rewrite(sources *in, source_file *file, const char *contents);

#endif
