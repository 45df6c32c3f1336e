/* HIP has the built-in variables and functions that this uses. */
#include "override.cu"
