/* The loops of variants, for a backend that launches a grid. A variant is a second copy of a
 * kernel, which the front end writes with these macros and the core launches in place of the first
 * when the arguments allow: docs/variants.md explains them. Authors do not use the macros.
 *
 * A tn_dialect.h asks for variants by including this file after dialect/grid.h, and its backend by
 * having the extension of <tenon/backend/variants.h>. The dialect first defines:
 *
 *   TN_VARIANT_HEAD(name, size, parameters)   begins the entry tn_variant_NAME, whose groups always
 *                                             have `size` threads
 *   TN_BOUNDED_HEAD(name, parameters)         optional: TN_KERNEL_HEAD for a kernel that cannot
 *                                             tell its group size, and so may have a lower limit
 *
 * In the macros, `size` is the group size, and `visits` how many indices a thread takes at once.
 * Both are constants. `grid` is EXACT if the core has launched as many threads as the loop needs,
 * and ANY if the loop must stride. */
#ifndef TENON_DIALECT_VARIANTS_H
#define TENON_DIALECT_VARIANTS_H

#include <tenon/dialect/tiling.h>

#define TN_HAS_VARIANTS 1

#ifndef TN_BOUNDED_HEAD
#define TN_BOUNDED_HEAD TN_KERNEL_HEAD
#endif
#define TN_KERNEL_HEAD_BOUNDED_ TN_BOUNDED_HEAD
#define TN_KERNEL_BOUNDED_(name, parameters) \
    TN_RECORD(kernel, name, parameters) TN_BOUNDED_HEAD(name, parameters)

#define TN_UNUSED_ __attribute__((unused))
#define TN_UNROLLED_(count) _Pragma(TN_STRING(unroll count))

/* The same value, which the compiler then knows to have 32 bits. */
#define TN_NARROW_(value) ((int64_t)(int32_t)(value))

#define TN_QUOTIENT_(x, axis)                                                       \
    ((uint32_t)((uint64_t)(2 * (uint32_t)(x)) * tn_tiles.multiplier[axis] >> 32) >> \
     tn_tiles.shift[axis])
#define TN_REMAINDER_(x, quotient, axis) \
    TN_NARROW_((uint32_t)(x) - (uint32_t)(quotient)*tn_tiles.extent[axis])

/* ---- TN_FOR ----
 *
 * Each form leaves the visits of the last index to one of the macros after them. It runs from
 * tn_first, below tn_end. */

/* Each group takes `width` slots at a time. */
#define TN_SLOTS_EXACT_(width, end)                                                      \
    for (int64_t tn_slots = TN_AWAIT_(end),                                              \
                 tn_slot = (uint32_t)TN_GROUP_INDEX * (width) + (uint32_t)TN_ITEM_INDEX; \
         tn_slot < tn_slots; tn_slot = tn_slots)
#define TN_SLOTS_ANY_(width, end)                                                  \
    TN_NO_UNROLL for (int64_t tn_slots = TN_AWAIT_(end),                           \
                      tn_slot = (int64_t)TN_GROUP_INDEX * (width) + TN_ITEM_INDEX; \
                      tn_slot < tn_slots; tn_slot += (int64_t)TN_GROUP_COUNT * (width))

/* Declares variables for the next statement. */
#define TN_WITH_(variables) \
    for (TN_UNUSED_ int64_t TN_UNWRAP variables, tn_once = 1; tn_once; tn_once = 0)

/* Along a line, a thread's indices lie a group apart, so that each access of a warp is dense. */
#define TN_LINE_END_EXACT_(n) ((void)(n), tn_tiles.extent[0])
#define TN_LINE_END_ANY_(n) n
#define TN_TILED_FOR_(grid, size, visits, i, n)                     \
    TN_SLOTS_##grid##_((size) * (visits), TN_LINE_END_##grid##_(n)) \
        TN_WITH_((tn_first = tn_slot, tn_end = tn_slots))

/* In a box they are neighbours along the last axis, where a stencil's reads overlap. */
#define TN_TILED_FOR_2D_(grid, size, visits, i, j, ni, nj)                                  \
    TN_SLOTS_##grid##_(size, ((void)(ni), (void)(nj), tn_tiles.slots))                      \
        TN_WITH_((tn_row = TN_QUOTIENT_(tn_slot, 0), i = TN_REMAINDER_(tn_slot, tn_row, 0), \
                  tn_first = TN_NARROW_(tn_row * (visits)), tn_end = TN_BOX_END_(visits, 1)))
#define TN_TILED_FOR_3D_(grid, size, visits, i, j, k, ni, nj, nk)                             \
    TN_SLOTS_##grid##_(size, ((void)(ni), (void)(nj), (void)(nk), tn_tiles.slots))            \
        TN_WITH_((tn_row = TN_QUOTIENT_(tn_slot, 0), i = TN_REMAINDER_(tn_slot, tn_row, 0),   \
                  tn_layer = TN_QUOTIENT_(tn_row, 1), j = TN_REMAINDER_(tn_row, tn_layer, 1), \
                  tn_first = TN_NARROW_(tn_layer * (visits)), tn_end = TN_BOX_END_(visits, 2)))
#define TN_BOX_END_(visits, axis) \
    (tn_tiles.extent[axis] - tn_first < (visits) ? tn_tiles.extent[axis] : tn_first + (visits))

#define TN_ONE_VISIT_(i) for (TN_UNUSED_ int64_t i = tn_first, tn_more = 1; tn_more; tn_more = 0)

/* The body follows each of these two. With no test between the visits of the first, the compiler
 * can issue all their loads before it waits for one. */
#define TN_ALL_VISITS_(visits, step, i)                                      \
    if (tn_first + ((visits)-1) * (step) < tn_end)                           \
        TN_UNROLLED_(visits)                                                 \
    for (TN_UNUSED_ int64_t tn_visit = 0, i = tn_first; tn_visit < (visits); \
         ++tn_visit, i += (step))
#define TN_LAST_VISITS_(step, i) \
    else TN_NO_UNROLL for (int64_t i = tn_first; i < tn_end; i += (step))

/* ---- TN_GROUPS, with one group for each index ---- */

#define TN_TILED_GROUPS_(g, n) TN_WITH_((g = TN_AWAIT_(((void)(n), TN_NARROW_(TN_GROUP_INDEX)))))
#define TN_TILED_GROUPS_2D_(g, h, ng, nh)                                                    \
    TN_WITH_((tn_row = TN_AWAIT_(((void)(ng), (void)(nh), TN_QUOTIENT_(TN_GROUP_INDEX, 0))), \
              g = TN_REMAINDER_(TN_GROUP_INDEX, tn_row, 0), h = TN_NARROW_(tn_row)))
#define TN_TILED_GROUPS_3D_(f, g, h, nf, ng, nh)                                                   \
    TN_WITH_((                                                                                     \
        tn_row = TN_AWAIT_(((void)(nf), (void)(ng), (void)(nh), TN_QUOTIENT_(TN_GROUP_INDEX, 0))), \
        f = TN_REMAINDER_(TN_GROUP_INDEX, tn_row, 0), h = TN_NARROW_(TN_QUOTIENT_(tn_row, 1)),     \
        g = TN_REMAINDER_(tn_row, h, 1)))

/* ---- TN_ITEMS, within a box of constant bounds ---- */

/* These read the extents, and are followed by TN_PASSES_. */
#define TN_ITEM_EXTENTS_(i, m) TN_ITEM_EXTENTS_3D_(i, , , m, 1, 1)
#define TN_ITEM_EXTENTS_2D_(i, j, mi, mj) TN_ITEM_EXTENTS_3D_(i, j, , mi, mj, 1)
#define TN_ITEM_EXTENTS_3D_(i, j, k, mi, mj, mk)                                   \
    for (TN_UNUSED_ int64_t tn_m0 = (mi), tn_m1 = (mj), tn_m2 = (mk), tn_stay = 1; \
         TN_ITEMS_TEST(tn_stay); tn_stay = 0)

/* Each pass gives a thread one item of the box. `indices` is a list of declarators, which work out
 * the item's indices from tn_thread and tn_pass, and `is_inside` tells whether the item exists. */
#define TN_PASSES_(passes, indices, is_inside)                                           \
    for (TN_UNUSED_ uint32_t tn_pass = 0, tn_thread = TN_ITEM_INDEX; tn_pass < (passes); \
         ++tn_pass)                                                                      \
        for (TN_UNUSED_ int64_t TN_UNWRAP indices, tn_more = (is_inside); tn_more; tn_more = 0)

/* Declarators that divide `place` by an extent, which is at most its bound and mostly equals it. */
#define TN_SPLIT_PLACE_(index, rest, place, extent, bound)              \
    rest = (extent) == (bound) ? (uint32_t)(place) / (bound)            \
           : (extent) > 0      ? (uint32_t)(place) / (uint32_t)(extent) \
                               : 0,                                          \
    index = (uint32_t)(place) - (uint32_t)(rest) * (uint32_t)(extent)

#endif
