/* The unit of gathering and scattering. indexed_add.tn.c has the adding of doubles. */
#define BODY "indexed.h"
#define KERNEL NAME(move)
#define IS_WANTED 1
#define CAN_ADD !IS_DOUBLE
#include "each_type.h"
