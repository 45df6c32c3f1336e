/* Finding the file that an #include names. */
#ifndef CORE_JIT_SEARCH_H
#define CORE_JIT_SEARCH_H

#include "jit/sources.h"

/* Adds a file to the sources, unless they have it. It copies the name. */
tenon_status search_add(sources *in, source_file wanted, const char *name, source_file **added);

/* Finds a header and adds it. `found` is null if there is none. */
tenon_status search_header(sources *in, const source_file *includer, span name, bool is_quoted,
                           source_file **found);

#endif
