/* A walk is a strided copy reduced to a nest of loops over bytes. Each axis is one loop, with an
 * extent and a byte stride on each of the two sides, the target and the source. Element types and
 * index bounds are gone, so one form serves every copy and transfer. */
#ifndef CORE_TRANSFER_WALK_H
#define CORE_TRANSFER_WALK_H

#include <tenon/tenon.h>

#include <stdbool.h>

typedef enum walk_side {
    WALK_TO,
    WALK_FROM
} walk_side;

enum {
    WALK_MAX_RANK = TN_MAX_RANK + 1
};

struct axis {
    int64_t extent, stride[2];
};

/* Axis 0 is the run: the bytes that are contiguous on both sides, so its strides are 1. A plain
 * copy has only that axis. No extent is 0. */
struct walk {
    int rank;
    struct axis axes[WALK_MAX_RANK];
    int64_t start[2]; /* the offset of the first byte on each side */
};

/* The offsets that a walk touches on one side lie in [begin, end). */
struct interval {
    int64_t begin, end;
};

static inline walk_side walk_other(walk_side side)
{
    return side == WALK_TO ? WALK_FROM : WALK_TO;
}

static inline struct walk walk_of_bytes(uint64_t bytes)
{
    return (struct walk){.rank = 1, .axes[0] = {(int64_t)bytes, {1, 1}}};
}

/* The caller has checked that the layouts fit their memory, have equal extents and are not
 * empty. */
struct walk walk_of_layouts(const tn_layout *to, const tn_layout *from, int64_t element_bytes);

/* Sorts the axes by their strides on `side`, makes those strides positive, and merges the axes that
 * continue each other. The copy stays the same. */
void walk_simplify(struct walk *walk, walk_side side);

int64_t walk_bytes(const struct walk *walk);
struct interval walk_span(const struct walk *walk, walk_side side);

/* Whether `side` is contiguous when the axes are taken in their present order. */
bool walk_is_dense(const struct walk *walk, walk_side side);

/* The same walk, but with `side` replaced by a contiguous buffer at offset `start`. This is the
 * copy that packs into that buffer, or unpacks from it. */
struct walk walk_packed(const struct walk *walk, walk_side side, int64_t start);

/* An odometer over the axes from `first_axis` on. Advances `index`, which starts as zeros, and the
 * two offsets. False after the last position. */
static inline bool walk_next(const struct walk *walk, int first_axis, int64_t index[WALK_MAX_RANK],
                             int64_t offset[2])
{
    for (int d = first_axis; d < walk->rank; ++d) {
        const struct axis *axis = &walk->axes[d];
        const int64_t steps = index[d] + 1 < axis->extent ? 1 : -index[d];
        index[d] += steps;
        offset[WALK_TO] += steps * axis->stride[WALK_TO];
        offset[WALK_FROM] += steps * axis->stride[WALK_FROM];
        if (steps == 1)
            return true;
    }
    return false;
}

/* Carries the copy out on the host. */
void walk_copy(const struct walk *walk, char *to, const char *from);

#endif
