/* Parting a rank's links into those it can follow at once, and those that wait for other ranks.
 *
 * A rank's state is its own interiors, and then imported cells, laid out as further interiors. */
#ifndef EULER_BORDER_H
#define EULER_BORDER_H

#include "grid.h"
#include "ranks.h"

typedef struct border {
    int64_t *links;      /* of every patch, to this rank's own cells */
    int64_t *late_links; /* of the patches before `inner` and then after it, to imported cells */
    share inner;         /* the longest run of this rank's patches that import nothing */
    import *imports;
    int64_t import_count, state_values;
} border;

/* Release `found` even if this fails. */
tenon_status border_find(const grid *mesh, share mine, border *found);
void border_release(border *self);

#endif
