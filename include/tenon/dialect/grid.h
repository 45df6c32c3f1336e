/* The loops of a backend that launches a one-dimensional grid of groups of threads. Its
 * tn_dialect.h defines TN_FN, tn_barrier() and these, and then includes this file:
 *
 *   TN_GROUP_INDEX, TN_GROUP_COUNT   this thread's group, and the number of groups
 *   TN_ITEM_INDEX, TN_ITEM_COUNT     this thread within its group, and the threads in a group
 *   TN_NO_UNROLL                     a pragma that keeps the next loop rolled, or nothing
 *
 * Where the compiler is particular about the shape of loops, it may also define these. Each
 * evaluates `more`, the condition of a loop, once, and has its value:
 *
 *   TN_GROUPS_TEST(more)             begins with a barrier, which is then the one that ends a group
 *   TN_ITEMS_TEST(more)              for the loops over items
 *
 * Every loop strides by the size of the grid, so any geometry visits each index once. */
#ifndef TENON_DIALECT_GRID_H
#define TENON_DIALECT_GRID_H

#include <tenon/dialect/nesting.h>

/* 64-bit division takes several times as long as 32-bit division, and is seldom needed. */
TN_FN int64_t tn_quotient(int64_t a, int64_t b)
{
    return ((uint64_t)(a | b) >> 32) ? a / b : (int64_t)((uint32_t)a / (uint32_t)b);
}

TN_FN int64_t tn_volume(int64_t ni, int64_t nj, int64_t nk)
{
    return ni > 0 && nj > 0 && nk > 0 ? ni * nj * nk : 0;
}

#define TN_FOR_FIRST_ ((int64_t)TN_GROUP_INDEX * TN_ITEM_COUNT + TN_ITEM_INDEX)
#define TN_GROUPS_FIRST_ TN_GROUP_INDEX
#define TN_ITEMS_FIRST_ TN_ITEM_INDEX
#define TN_FOR_STEP_(i) i += (int64_t)TN_GROUP_COUNT * TN_ITEM_COUNT
#define TN_FOR_TEST_(more) more

#ifdef TN_GROUPS_TEST
#define TN_GROUPS_STEP_(g) g += TN_GROUP_COUNT
#else
#define TN_GROUPS_STEP_(g) tn_barrier(), g += TN_GROUP_COUNT
#define TN_GROUPS_TEST(more) more
#endif

#define TN_ITEMS_STEP_(i) i += TN_ITEM_COUNT
#ifndef TN_ITEMS_TEST
#define TN_ITEMS_TEST(more) more
#endif

/* Most threads go round once, and unrolling would cost each a division for the trip count. */
#define TN_LINE_(first, test, step, i, n) \
    TN_NO_UNROLL for (int64_t tn_end_##i = (n), i = first; test(i < tn_end_##i); step(i))

#define TN_PLANE_(first, test, step, i, j, ni, nj)                                             \
    TN_NO_UNROLL for (int64_t tn_ni_##i = (ni), tn_end_##i = tn_volume(tn_ni_##i, nj, 1),      \
                      tn_at_##i = first, i = 0, j = 0;                                         \
                      test(tn_at_##i < tn_end_##i && (j = tn_quotient(tn_at_##i, tn_ni_##i),   \
                                                      i = tn_at_##i - j * tn_ni_##i, i >= 0)); \
                      step(tn_at_##i))

#define TN_BOX_(first, test, step, i, j, k, ni, nj, nk)                                           \
    TN_NO_UNROLL for (int64_t tn_ni_##i = (ni), tn_nj_##i = (nj),                                 \
                      tn_end_##i = tn_volume(tn_ni_##i, tn_nj_##i, nk), tn_at_##i = first, i = 0, \
                      j = 0, k = 0;                                                               \
                      test(tn_at_##i < tn_end_##i &&                                              \
                           (j = tn_quotient(tn_at_##i, tn_ni_##i), i = tn_at_##i - j * tn_ni_##i, \
                            k = tn_quotient(j, tn_nj_##i), j -= k * tn_nj_##i, i >= 0));          \
                      step(tn_at_##i))

#define TN_AWAIT_(extent) (tn_await_inputs(), (extent))

#define TN_FOR(i, n) TN_LINE_(TN_FOR_FIRST_, TN_FOR_TEST_, TN_FOR_STEP_, i, TN_AWAIT_(n))
#define TN_FOR_2D(i, j, ni, nj) \
    TN_PLANE_(TN_FOR_FIRST_, TN_FOR_TEST_, TN_FOR_STEP_, i, j, TN_AWAIT_(ni), nj)
#define TN_FOR_3D(i, j, k, ni, nj, nk) \
    TN_BOX_(TN_FOR_FIRST_, TN_FOR_TEST_, TN_FOR_STEP_, i, j, k, TN_AWAIT_(ni), nj, nk)
#define TN_GROUPS(g, n) TN_LINE_(TN_GROUPS_FIRST_, TN_GROUPS_TEST, TN_GROUPS_STEP_, g, TN_AWAIT_(n))
#define TN_GROUPS_2D(g, h, ng, nh) \
    TN_PLANE_(TN_GROUPS_FIRST_, TN_GROUPS_TEST, TN_GROUPS_STEP_, g, h, TN_AWAIT_(ng), nh)
#define TN_GROUPS_3D(f, g, h, nf, ng, nh) \
    TN_BOX_(TN_GROUPS_FIRST_, TN_GROUPS_TEST, TN_GROUPS_STEP_, f, g, h, TN_AWAIT_(nf), ng, nh)
#define TN_ITEMS(i, m) TN_LINE_(TN_ITEMS_FIRST_, TN_ITEMS_TEST, TN_ITEMS_STEP_, i, m)
#define TN_ITEMS_2D(i, j, mi, mj) \
    TN_PLANE_(TN_ITEMS_FIRST_, TN_ITEMS_TEST, TN_ITEMS_STEP_, i, j, mi, mj)
#define TN_ITEMS_3D(i, j, k, mi, mj, mk) \
    TN_BOX_(TN_ITEMS_FIRST_, TN_ITEMS_TEST, TN_ITEMS_STEP_, i, j, k, mi, mj, mk)
#define TN_FOR_SIMD TN_FOR
#define TN_ITEMS_SIMD TN_ITEMS

#endif
