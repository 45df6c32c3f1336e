/* What the pool tells: its figures, budgets, and why an allocation failed. */
#ifndef CORE_MEMORY_REPORT_H
#define CORE_MEMORY_REPORT_H

#include "stream/physical.h"

/* Explains the driver's refusal, whose message is the current one, and returns
 * TENON_ERROR_OUT_OF_MEMORY. Takes the pool's lock. */
tenon_status report_exhaustion(struct physical *physical, const char *label, uint64_t bytes);

#endif
