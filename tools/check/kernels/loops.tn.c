#include "shared.h"

/* Adds 1 for a visit to (i, j, k), or spoils element 0 if that lies outside the box. */
TN_FN void count_visit(TN_GLOBAL uint32_t *visits, int64_t i, int64_t j, int64_t k, int64_t ni,
                       int64_t nj, int64_t nk)
{
    const int inside = i >= 0 && i < ni && j >= 0 && j < nj && k >= 0 && k < nk;
    tn_atomic_add(&visits[inside ? (k * nj + j) * ni + i : 0], inside ? 1U : 1000U);
}

/* A box, and the visits to it by each form of loop. */
#define VISITS                                                      \
    (int64_t ni, int64_t nj, int64_t nk, TN_GLOBAL uint32_t * line, \
     TN_GLOBAL uint32_t *TN_RESTRICT simd, TN_GLOBAL uint32_t * plane, TN_GLOBAL uint32_t * box)

TN_KERNEL(visit_indices, VISITS)
{
    const int64_t n = ni * nj * nk;
    TN_FOR(i, n)
        count_visit(line, i, 0, 0, n, 1, 1);
    TN_FOR_SIMD(i, n)
        simd[i] += 1;
    TN_FOR_2D(i, j, ni, nj * nk)
        count_visit(plane, i, j, 0, ni, nj * nk, 1);
    TN_FOR_3D(i, j, k, ni, nj, nk)
        count_visit(box, i, j, k, ni, nj, nk);
}

/* These have as many groups as there are items in each. */
TN_KERNEL(visit_items, VISITS)
{
    const int64_t n = ni * nj * nk;
    (void)plane, (void)box;
    TN_GROUPS(g, n) {
        TN_ITEMS(i, n)
            count_visit(line, i, g, 0, n, n, 1);
        TN_ITEMS_SIMD(i, n)
            simd[g * n + i] += 1;
    }
}

TN_KERNEL(visit_item_boxes, VISITS)
{
    const int64_t n = ni * nj * nk;
    (void)line, (void)simd;
    TN_GROUPS_2D(g, h, ni, nj * nk) {
        TN_ITEMS_2D(i, j, ni, nj * nk)
            count_visit(plane, i, j, h * ni + g, ni, nj * nk, n);
    }
    TN_GROUPS_3D(f, g, h, ni, nj, nk) {
        TN_GLOBAL uint32_t *ours = box + ((h * nj + g) * ni + f) * n;
        TN_ITEMS_3D(i, j, k, ni, nj, nk)
            count_visit(ours, i, j, k, ni, nj, nk);
    }
}

TN_KERNEL(visit_plane, (int64_t ni, int64_t nj, TN_GLOBAL uint8_t *visits))
{
    TN_FOR_2D(i, j, ni, nj)
        visits[j * ni + i] += 1;
}

TN_KERNEL(sample_line, (int64_t n, TN_GLOBAL uint32_t *visits))
{
    const int64_t mask = ((int64_t)1 << CHECK_SAMPLE_BITS) - 1;
    TN_FOR(i, n) {
        if ((i & mask) == mask)
            tn_atomic_add(&visits[i >> CHECK_SAMPLE_BITS], 1U);
    }
}

TN_KERNEL(sample_plane, (int64_t ni, int64_t nj, TN_GLOBAL uint32_t *visits))
{
    TN_FOR_2D(i, j, ni, nj) {
        if (i == j)
            tn_atomic_add(&visits[j], 1U);
    }
}
