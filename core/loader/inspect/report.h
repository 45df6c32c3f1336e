/* An arena for the reports of inspect.h, which tenon_report_release frees all at once. A failed
 * allocation is remembered, so the code that fills a report checks only once, in report_finish.
 * `root` is what report_begin gave. */
#ifndef CORE_LOADER_INSPECT_REPORT_H
#define CORE_LOADER_INSPECT_REPORT_H

#include "base/text.h"
#include "loader/plugin/identity.h"

#include <tenon/inspect.h>

/* Allocates the root struct of a report, zeroed. Null if memory ran out. */
void *report_begin(size_t size);

/* Gives `status`, or the failure of an allocation. Unless that is TENON_OK, the report is released.
 * `out` points to the caller's pointer, which is set either way. */
tenon_status report_finish(void *root, tenon_status status, void *out);

/* These give null if memory ran out. */
void *report_copy(void *root, const void *bytes, size_t size);
const tenon_plugin_info *report_plugin(void *root, const identity *noted);

/* These give "" if memory ran out. The second releases the text. */
const char *report_string(void *root, const char *string);
const char *report_text(void *root, text *string);

/* Appends to a growing array of pointers. `list` is the address of the member that points to the
 * array. A null `item`, from a failed allocation, is skipped. */
void report_append(void *root, void *list, size_t *count, const void *item);

/* Pairs a status with a copy of the thread's error message. */
tenon_outcome report_outcome(void *root, tenon_status status);

#endif
