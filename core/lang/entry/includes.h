/* The files that a source included, as the line markers in its preprocessed text tell. */
#ifndef CORE_LANG_ENTRY_INCLUDES_H
#define CORE_LANG_ENTRY_INCLUDES_H

#include "base/text.h"
#include "lang/token/scan.h"

#include <tenon/tenon.h>

/* `is_authors` is false for a system header, for a file under one of the `foreign` folders, for one
 * that the compiler includes unasked, and for all that those include. */
typedef tenon_status includes_visit(void *context, const char *path, bool is_authors);

/* Visits each inclusion in order, and stops at a failure. `foreign` ends with null. */
tenon_status includes_walk(span preprocessed, const char *const *foreign, includes_visit *visit,
                           void *context);

#endif
