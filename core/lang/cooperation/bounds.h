/* The constant bounds of an item loop's extents. */
#ifndef CORE_LANG_COOPERATION_BOUNDS_H
#define CORE_LANG_COOPERATION_BOUNDS_H

#include "lang/extents/symbolic.h"

typedef struct item_bounds {
    int64_t of[3];    /* 1 for an axis that the loop lacks */
    int64_t volume;   /* 0 if some extent has no bound, or they are very large */
    bool is_constant; /* the extents are the bounds */
    bool is_ragged; /* an extent before the last may fall short, which changes the items' numbers */
} item_bounds;

/* An extent has a bound if it is a constant, or tn_min of one and anything, as at a tile's edge.
 * The kernel's variables have been declared to `values`, between control_begin and control_end. */
item_bounds bounds_of(evaluator *values, const node *item_loop);

#endif
