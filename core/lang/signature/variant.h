/* How a kernel's variant must be launched. It is one line among the unit's requirements:
 *
 *     variant stencil for 256 4 (nx - 2, ny - 2)
 *
 * That is the kernel, the kind of its loop, the group size, the visits of a thread, and the extents
 * of the outermost loop. Only a variant that takes a tn_tiling has the extents. */
#ifndef CORE_LANG_SIGNATURE_VARIANT_H
#define CORE_LANG_SIGNATURE_VARIANT_H

#include "lang/signature/formula.h"

#define VARIANT_PREFIX "tn_variant_"

typedef enum variant_kind {
    VARIANT_NONE,
    VARIANT_FOR,    /* for a launch of tenon_items */
    VARIANT_GROUPS, /* for one of tenon_groups */
    VARIANT_SIZED,  /* the same, but it only pays if that asks for the variant's own group size */
    VARIANT_KINDS
} variant_kind;

typedef struct variant_shape {
    variant_kind kind;
    uint32_t group_size, visits;
    uint32_t rank;       /* how many extents; 0 if it takes no tn_tiling */
    uint32_t extents[3]; /* their places in the list of formulas */
} variant_shape;

/* The word for a kind in the line. */
const char *variant_kind_name(variant_kind kind);

/* Reads what follows the kernel's name. The text is untrusted, and a fault in it is
 * TENON_ERROR_SIGNATURE. */
tenon_status variant_read(span rest, const signature *kernel, formula_list *formulas,
                          variant_shape *read);

#endif
