/* From a prepared job to a cache entry, by the backend's entry style. */
#ifndef CORE_COMPILE_BUILD_H
#define CORE_COMPILE_BUILD_H

#include "compile/job.h"

/* Appends the entry to `bytes`. */
tenon_status build_entry(job *work, text *bytes);

#endif
