/* The unit of the fast mode's reductions. */
#define BLOCK_BYTES VEC_FOLD_BYTES
#define BODY "reductions.h"
#include "each_type.h"
