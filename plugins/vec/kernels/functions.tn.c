/* The unit of the kernels that take one element at a time. */
#define BODY "functions.h"
#include "each_type.h"
