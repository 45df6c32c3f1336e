/* What the application and its kernels share. */
#ifndef HEAT_H
#define HEAT_H

#include <tenon/kernel.h>

enum {
    TILE_X = 32,
    TILE_Y = 8
};

TN_STRUCT(plate, (int32_t nx, ny; float rate;));

#endif
