/* Makes a mapped library independent of its file.
 *
 * cp truncates its target before it writes. That discards every page that a process has mapped from
 * the file, even those that it has changed, and the library's next call or its destructors crash.
 * So its pages are replaced with anonymous copies as soon as it is mapped. */
#ifndef CORE_LOADER_PLUGIN_DETACH_H
#define CORE_LOADER_PLUGIN_DETACH_H

#include "loader/plugin/plugin_file.h"

/* Call before dlopen, if the process has not mapped the file. A library that the application mapped
 * first may be in use, and is left alone. */
tenon_status detach_expect(const plugin_file *file);

/* Every thread calls this after its dlopen, before it uses the library. The first does the work.
 * `base` is the library's load address. A segment that the system refuses to replace stays. */
void detach(const plugin_file *file, char *base);

#endif
