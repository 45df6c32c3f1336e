/* The domain, and the patches that cover it. Patches are numbered with x fastest.
 *
 * Where the cells of an axis do not fill the last patch, the rest of that patch lies outside the
 * domain, and is treated as halo: it is filled from the boundary before each step. */
#ifndef EULER_GRID_H
#define EULER_GRID_H

#include "boundary.h"
#include "shared.h"

typedef struct grid {
    int axes;
    int edge;     /* the cells along each axis of a patch */
    double width; /* of a cell */
    /* An axis that 2-D lacks has one cell and one patch. */
    int64_t cells[MAX_AXES], patches[MAX_AXES];
    boundary boundaries[MAX_AXES];
} grid;

/* A cell's indices in the domain. */
typedef struct place {
    int64_t at[MAX_AXES];
} place;

/* Where a cell of the domain is stored. */
typedef struct home {
    int64_t patch;
    int cell; /* within the interior */
} home;

/* The unit square or cube, in `cells` along each axis. A tube has those along x alone, and is one
 * patch thick and periodic across. */
grid grid_make(int axes, int edge, int64_t cells, boundary ends, bool is_tube);

int64_t grid_patch_count(const grid *mesh);
int64_t grid_cell_count(const grid *mesh);

/* The cells of a patch with this many layers of halo. */
int grid_patch_cells(const grid *mesh, int halo);

/* The place of such a patch's cell, which may be outside the domain. */
place grid_place_in_patch(const grid *mesh, int64_t patch, int cell, int halo);

/* The place of the domain's cells in order, with x fastest. */
place grid_place_in_domain(const grid *mesh, int64_t cell);

home grid_home(const grid *mesh, place inside);

/* The coordinate of a cell's centre. */
double grid_centre(const grid *mesh, int64_t index);

#endif
