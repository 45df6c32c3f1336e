#include "shared.h"

#if TN_HAS_FP64
CHECK_MARKER(has_fp64)
#endif
