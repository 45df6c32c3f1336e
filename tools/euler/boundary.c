#include "boundary.h"

static int64_t wrap(int64_t index, int64_t period)
{
    return (index % period + period) % period;
}

image boundary_image(boundary kind, int64_t cells, int64_t index)
{
    if (index >= 0 && index < cells)
        return (image){index, false};
    if (kind == BOUNDARY_PERIODIC)
        return (image){wrap(index, cells), false};
    if (kind == BOUNDARY_OUTFLOW)
        return (image){index < 0 ? 0 : cells - 1, false};

    /* Between two mirrors, the domain and its reflection alternate. */
    const int64_t folded = wrap(index, 2 * cells);
    return folded < cells ? (image){folded, false} : (image){2 * cells - 1 - folded, true};
}
