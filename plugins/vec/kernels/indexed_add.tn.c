/* The unit of scatter_add on doubles. It is apart because an OpenCL device without 64-bit atomics
 * cannot build it, nor anything in the same unit. */
#define BODY "indexed.h"
#define KERNEL NAME(move_and_add)
#define IS_WANTED IS_DOUBLE
#define CAN_ADD 1
#include "each_type.h"
