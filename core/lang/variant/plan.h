/* The shapes that plan.c chooses for a kernel's loops, and write.c gives them. */
#ifndef CORE_LANG_VARIANT_PLAN_H
#define CORE_LANG_VARIANT_PLAN_H

#include "lang/cooperation/bounds.h"
#include "lang/signature/variant.h"
#include "lang/variant/variant.h"

enum {
    PLAN_MAX_LOOPS = 32 /* a kernel with more gets no variant */
};

/* One of the dialect's loops that takes another shape. */
typedef struct loop_plan {
    const node *loop;
    /* The rest is for an item loop. */
    item_bounds bounds;
    uint32_t cost, unrolled;
} loop_plan;

struct kernel_plan {
    const kernel_plan *next;
    const symbol *kernel;
    variant_kind kind; /* VARIANT_NONE if it gets no variant */
    uint32_t group_size, visits;
    bool reduces, narrows_subscripts;
    const char *extents; /* the formulas, with commas between; null if it takes no tn_tiling */
    loop_plan *loops;    /* in the order of their ends */
    size_t loop_count;
};

#endif
