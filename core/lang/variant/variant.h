/* Variants: for a backend with a grid, a second copy of a kernel that is faster, and right only for
 * some launches. It assumes that no buffer which it writes overlaps another, knows its group size,
 * and may assume that its extents have 32 bits. core/module/variant.h chooses it at the launch.
 *
 *     traits.c   what a piece of code costs, and whether the front end can see all that it does
 *     plan.c     chooses the shape of a kernel's loops
 *     write.c    copies the kernel with those, in the macros of <tenon/dialect/variants.h> */
#ifndef CORE_LANG_VARIANT_VARIANT_H
#define CORE_LANG_VARIANT_VARIANT_H

#include "lang/rewrite/rewrite.h"

/* The macro that gives a source no variants. */
#define VARIANTS_SWITCH "TN_NO_VARIANTS"

typedef struct kernel_plan kernel_plan;

/* Gives a list of plans. It follows calls_analyse, and comes before any rewrite. */
const kernel_plan *variants_plan(const unit *source);

/* Marks the kernels that cannot tell their group size. With `lines`, it also adds their variants,
 * and appends the line of lang/signature/variant.h for each. It follows every rewrite. */
void variants_write(const rewriting *work, const kernel_plan *plans, text *lines);

#endif
