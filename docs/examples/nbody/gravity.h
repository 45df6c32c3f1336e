/* What the application and the kernels share. */
#ifndef GRAVITY_H
#define GRAVITY_H

#include <tenon/kernel.h>

TN_STRUCT(body, (float x, y, z, mass;));
TN_STRUCT(vector, (float x, y, z;));

/* The size of a group, and the number of bodies that it holds in shared memory at a time. */
#define TILE 256

#endif
