/* Evaluating the integer constant expressions that give arrays their lengths. */
#ifndef OPENCL_CONSTANTS_H
#define OPENCL_CONSTANTS_H

#include "names.h"

/* The value of the expression that starts at `first`. NaN unless all of it is understood, up to a
 * closing bracket, a comma or a semicolon. */
double constant_value(const names *known, token first);

#endif
