/* What the solver's host code and kernels agree on. */
#ifndef EULER_SHARED_H
#define EULER_SHARED_H

/* A cell holds its density, its momentum along each axis, and last its energy. */
enum {
    DENSITY,
    MOMENTUM,
    MAX_AXES = 3,
    MAX_VARIABLES = MAX_AXES + 2
};

/* A link says where a cell of a padded patch gets its state: the offset of the density among the
 * interiors, shifted left past a bit for each axis in which a wall mirrors it. */
enum {
    LINK_SHIFT = MAX_AXES,
    NO_LINK = -1
};

#endif
