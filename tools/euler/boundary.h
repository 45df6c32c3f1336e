/* What lies beyond the ends of an axis. */
#ifndef EULER_BOUNDARY_H
#define EULER_BOUNDARY_H

#include <stdbool.h>
#include <stdint.h>

typedef enum boundary {
    BOUNDARY_PERIODIC,
    BOUNDARY_OUTFLOW,
    BOUNDARY_WALL
} boundary;

typedef struct image {
    int64_t index;
    bool is_mirrored; /* so its momentum along the axis changes sign */
} image;

/* The cell in [0, cells) whose state stands at `index`, however far outside that is. */
image boundary_image(boundary kind, int64_t cells, int64_t index);

#endif
