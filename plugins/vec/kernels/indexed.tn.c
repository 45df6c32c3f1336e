/* The unit of gathering and scattering. It is apart because an OpenCL device without 64-bit atomics
 * cannot build the sum of doubles, nor anything in the same unit. */
#define BODY "indexed.h"
#include "each_type.h"
