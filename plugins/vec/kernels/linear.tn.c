/* The unit of the kernels that a solver's updates need. */
#define BLOCK_BYTES VEC_MAP_BYTES
#define BODY "linear.h"
#include "each_type.h"
