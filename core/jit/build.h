/* From a prepared job to a cache entry, by the backend's entry style. */
#ifndef CORE_JIT_BUILD_H
#define CORE_JIT_BUILD_H

#include "jit/job.h"

/* Appends the entry to `bytes`. */
tenon_status build_entry(job *work, text *bytes);

#endif
