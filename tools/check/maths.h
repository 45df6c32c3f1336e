/* The case that compares all of <math.h> on the device with the host's C library. */
#ifndef CHECK_MATHS_H
#define CHECK_MATHS_H

#include "case.h"

/* Its variants. With mixed types, the first argument is an int and the others are floats. */
enum {
    MATHS_OF_FLOATS,
    MATHS_OF_DOUBLES,
    MATHS_OF_MIXED_TYPES
};

void maths_agrees_with_the_c_library(check_run *run);

#endif
