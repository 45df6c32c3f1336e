/* A unit of its own: an OpenCL device without 64-bit atomics cannot build a source that uses one.
 */
#include "contend.h"

#if TN_HAS_ATOMIC64
CHECK_MARKER(has_atomic64)
CONTEND(contend, CONTEND_INTEGERS, int64_t, uint64_t)
CONTEND(contend, CONTEND_INTEGERS, uint64_t, uint64_t)
CONTEND(bitwise, CONTEND_BITS, int64_t, uint64_t)
CONTEND(bitwise, CONTEND_BITS, uint64_t, uint64_t)
#if TN_HAS_FP64
CONTEND(contend, CONTEND_REALS, double, uint32_t)
CONTEND(extremes, CONTEND_EXTREMES, double, uint32_t)
OFFER_TO_EACH(double)
#endif
#endif
