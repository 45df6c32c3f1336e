/* A unit of its own: an OpenCL device without 64-bit atomics cannot build a source that uses one.
 */
#include "contend.h"

#if TN_HAS_ATOMIC64
CHECK_MARKER(has_atomic64)
CONTEND(CONTEND_INTEGERS, int64_t, uint64_t)
CONTEND(CONTEND_INTEGERS, uint64_t, uint64_t)
#if TN_HAS_FP64
CONTEND(CONTEND_REALS, double, uint32_t)
#endif
#endif
