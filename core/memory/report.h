/* The pool's statistics, memory budgets, and the message for an allocation that failed. */
#ifndef CORE_MEMORY_REPORT_H
#define CORE_MEMORY_REPORT_H

#include "stream/physical.h"

/* Call when the driver has refused an allocation. Adds the free bytes and the largest holders to
 * the driver's message, and gives TENON_ERROR_OUT_OF_MEMORY. Takes the pool's lock. */
tenon_status report_exhaustion(struct physical *physical, const char *label, uint64_t bytes);

#endif
