/* Which cell each cell of a padded patch is copied from. Halos between patches, boundaries and the
 * interior itself are all served by the same table of links, which shared.h describes. */
#ifndef EULER_GHOSTS_H
#define EULER_GHOSTS_H

#include "grid.h"

typedef struct origin {
    bool is_needed; /* the scheme does not read the edges and corners of a halo */
    home cell;
    int mirrors; /* a bit for each axis */
} origin;

origin ghosts_origin(const grid *mesh, int64_t patch, int padded_cell);

/* Fills in the links of one patch. */
void ghosts_link_patch(const grid *mesh, int64_t patch, int64_t *links);

#endif
