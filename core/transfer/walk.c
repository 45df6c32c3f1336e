#include "transfer/walk.h"

#include <string.h>

struct walk walk_of_layouts(const tn_layout *to, const tn_layout *from, int64_t element_bytes)
{
    struct walk walk = walk_of_bytes((uint64_t)element_bytes);
    walk.start[WALK_TO] = to->first * element_bytes;
    walk.start[WALK_FROM] = from->first * element_bytes;
    for (int64_t d = 0; d < to->rank; ++d) {
        if (to->extent[d] > 1)
            walk.axes[walk.rank++] = (struct axis){
                to->extent[d], {to->stride[d] * element_bytes, from->stride[d] * element_bytes}};
    }
    return walk;
}

static void reverse(struct walk *walk, struct axis *axis)
{
    for (int side = 0; side < 2; ++side) {
        walk->start[side] += (axis->extent - 1) * axis->stride[side];
        axis->stride[side] = -axis->stride[side];
    }
}

static bool continues(const struct axis *inner, const struct axis *outer)
{
    return outer->stride[WALK_TO] == inner->extent * inner->stride[WALK_TO] &&
           outer->stride[WALK_FROM] == inner->extent * inner->stride[WALK_FROM];
}

void walk_simplify(struct walk *walk, walk_side side)
{
    struct axis *axes = walk->axes;
    for (int d = 1; d < walk->rank; ++d) {
        struct axis axis = axes[d];
        if (axis.stride[side] < 0)
            reverse(walk, &axis);
        int place = d;
        for (; place > 1 && axes[place - 1].stride[side] > axis.stride[side]; --place)
            axes[place] = axes[place - 1];
        axes[place] = axis;
    }
    int rank = 1;
    for (int d = 1; d < walk->rank; ++d) {
        if (continues(&axes[rank - 1], &axes[d]))
            axes[rank - 1].extent *= axes[d].extent;
        else if (axes[d].extent > 1)
            axes[rank++] = axes[d];
    }
    walk->rank = rank;
}

int64_t walk_bytes(const struct walk *walk)
{
    int64_t bytes = 1;
    for (int d = 0; d < walk->rank; ++d)
        bytes *= walk->axes[d].extent;
    return bytes;
}

struct interval walk_span(const struct walk *walk, walk_side side)
{
    struct interval span = {walk->start[side], walk->start[side] + 1};
    for (int d = 0; d < walk->rank; ++d) {
        const int64_t reach = (walk->axes[d].extent - 1) * walk->axes[d].stride[side];
        *(reach < 0 ? &span.begin : &span.end) += reach;
    }
    return span;
}

bool walk_is_dense(const struct walk *walk, walk_side side)
{
    int64_t bytes = 1;
    for (int d = 0; d < walk->rank; bytes *= walk->axes[d++].extent) {
        if (walk->axes[d].extent > 1 && walk->axes[d].stride[side] != bytes)
            return false;
    }
    return true;
}

struct walk walk_packed(const struct walk *walk, walk_side side, int64_t start)
{
    struct walk packed = *walk;
    int64_t bytes = 1;
    packed.start[side] = start;
    for (int d = 0; d < walk->rank; bytes *= walk->axes[d++].extent)
        packed.axes[d].stride[side] = bytes;
    return packed;
}

static inline void copy_runs(char *to, const char *from, const struct axis *axis, size_t run_bytes)
{
    const struct axis along = *axis;
    for (int64_t i = 0; i < along.extent; ++i)
        memcpy(to + i * along.stride[WALK_TO], from + i * along.stride[WALK_FROM], run_bytes);
}

void walk_copy(const struct walk *walk, char *to, const char *from)
{
    static const struct axis once = {.extent = 1};
    const struct axis *axis = walk->rank > 1 ? &walk->axes[1] : &once;
    const size_t run_bytes = (size_t)walk->axes[0].extent;
    int64_t index[WALK_MAX_RANK] = {0};
    int64_t offset[2] = {walk->start[WALK_TO], walk->start[WALK_FROM]};
    do {
        /* With a constant size, a run is one move and not a call. */
        if (run_bytes == sizeof(uint32_t))
            copy_runs(to + offset[WALK_TO], from + offset[WALK_FROM], axis, sizeof(uint32_t));
        else if (run_bytes == sizeof(uint64_t))
            copy_runs(to + offset[WALK_TO], from + offset[WALK_FROM], axis, sizeof(uint64_t));
        else
            copy_runs(to + offset[WALK_TO], from + offset[WALK_FROM], axis, run_bytes);
    } while (walk_next(walk, 2, index, offset));
}
