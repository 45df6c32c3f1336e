#include "transfer/chunks.h"

#include <stdlib.h>

enum {
    /* A device reads and writes whole cache lines, so chunks that are thinner than this along its
     * fastest axis would each fetch the same lines again. */
    LINE_BYTES = 128
};

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* The axis with the smallest stride on `side`, not counting axis 0. Gives 0 if there is no
 * other. */
static int fastest_axis(const struct walk *walk, walk_side side)
{
    int best = walk->rank > 1;
    for (int d = 2; d < walk->rank; ++d) {
        if (labs(walk->axes[d].stride[side]) < labs(walk->axes[best].stride[side]))
            best = d;
    }
    return best;
}

struct chunks chunks_cut(const struct walk *walk, walk_side host, int64_t most_bytes,
                         int64_t least_run_bytes)
{
    const int thick_axis = fastest_axis(walk, walk_other(host));
    int64_t thickness = least(LINE_BYTES / walk->axes[0].extent, walk->axes[thick_axis].extent);
    if (thick_axis == 0 || thickness < 1 || most_bytes / thickness < least_run_bytes)
        thickness = 1;

    struct chunks chunks = {.whole = *walk, .count = 1, .largest_bytes = thickness};
    for (int d = 0; d < walk->rank; ++d) {
        const int64_t grain = d == thick_axis ? thickness : 1;
        const int64_t extent = walk->axes[d].extent;
        const int64_t others = chunks.largest_bytes / grain;
        chunks.take[d] =
            most_bytes / others >= extent ? extent : most_bytes / others / grain * grain;
        chunks.largest_bytes = others * chunks.take[d];
        chunks.count *= (extent - 1) / chunks.take[d] + 1;
    }
    return chunks;
}

struct walk chunks_at(const struct chunks *chunks, int64_t index)
{
    struct walk chunk = chunks->whole;
    for (int d = 0; d < chunk.rank; ++d) {
        struct axis *axis = &chunk.axes[d];
        const int64_t parts = (axis->extent - 1) / chunks->take[d] + 1;
        const int64_t first = index % parts * chunks->take[d];
        index /= parts;
        axis->extent = least(chunks->take[d], axis->extent - first);
        chunk.start[WALK_TO] += first * axis->stride[WALK_TO];
        chunk.start[WALK_FROM] += first * axis->stride[WALK_FROM];
    }
    return chunk;
}
