/* Choosing the file of this process's trace, so that no process of a run overwrites another's. */
#ifndef CORE_TRACE_PATH_H
#define CORE_TRACE_PATH_H

#include <tenon/tenon.h>

/* Opens an empty file for the value of TENON_TRACE, and gives its path, which the caller frees. */
tenon_status trace_path_claim(const char *pattern, int *descriptor, char **path);

#endif
