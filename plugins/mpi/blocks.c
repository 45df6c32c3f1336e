#include "blocks.h"

/* Far below where a sum of a few extents could overflow. */
#define MOST_CELLS ((int64_t)1 << 56)

static tenon_status check_axis(const tenon_halo_grid *grid, int axis)
{
    const int64_t *cuts = grid->cuts[axis];
    const int32_t ranks = grid->ranks[axis];
    if (grid->cells[axis] < 1 || grid->cells[axis] > MOST_CELLS)
        return REFUSE("axis %d has %" PRId64 " cells", axis, grid->cells[axis]);
    if (grid->ghosts[axis] < 0 || grid->ghosts[axis] > INT32_MAX)
        return REFUSE("axis %d has %" PRId64 " layers of ghosts", axis, grid->ghosts[axis]);
    if (ranks < 0 || (cuts && ranks == 0))
        return REFUSE("axis %d has %" PRId32 " ranks%s", axis, ranks, cuts ? ", and cuts" : "");
    if (cuts && (cuts[0] != 0 || cuts[ranks] != grid->cells[axis]))
        return REFUSE("the cuts of axis %d run from %" PRId64 " to %" PRId64 ", not from 0 to its "
                      "%" PRId64 " cells",
                      axis, cuts[0], cuts[ranks], grid->cells[axis]);
    return TENON_OK;
}

static int32_t largest_prime_factor(int32_t number)
{
    for (int32_t factor = 2; factor <= number / factor;) {
        if (number % factor == 0)
            number /= factor;
        else
            ++factor;
    }
    return number;
}

/* Shares `left` ranks among the axes that the caller left open. Each prime factor goes to the axis
 * with the longest blocks, and in a tie to the slowest axis, whose faces are contiguous in memory.
 * Gives 1, or `left` if no axis is open. */
static int32_t choose_ranks(const tenon_halo_grid *asked, int32_t left, tenon_halo_grid *grid)
{
    while (left > 1) {
        int best = -1;
        double longest = 0;
        for (int axis = 0; axis < (int)asked->axes; ++axis) {
            const double length = (double)grid->cells[axis] / grid->ranks[axis];
            if (asked->ranks[axis] == 0 && length >= longest) {
                best = axis;
                longest = length;
            }
        }
        if (best < 0)
            break;
        const int32_t factor = largest_prime_factor(left);
        grid->ranks[best] *= factor;
        left /= factor;
    }
    return left;
}

tenon_status blocks_complete(const tenon_halo_grid *grid, int32_t size, tenon_halo_grid *complete)
{
    if (!grid)
        return REFUSE("\"grid\" is null");
    if (grid->axes < 1 || grid->axes > AXES)
        return REFUSE("the grid has %" PRIu32 " axes, not 1, 2 or 3", grid->axes);
    *complete = (tenon_halo_grid){.axes = grid->axes,
                                  .has_corners = grid->has_corners != 0,
                                  .cells = {1, 1, 1},
                                  .ranks = {1, 1, 1}};
    int32_t left = size;
    bool divides = true;
    for (int axis = 0; axis < (int)grid->axes; ++axis) {
        TRY(check_axis(grid, axis));
        complete->cells[axis] = grid->cells[axis];
        complete->ghosts[axis] = grid->ghosts[axis];
        complete->ranks[axis] = grid->ranks[axis] ? grid->ranks[axis] : 1;
        complete->is_periodic[axis] = grid->is_periodic[axis] != 0;
        complete->cuts[axis] = grid->cuts[axis];
        divides = divides && left % complete->ranks[axis] == 0;
        left /= complete->ranks[axis];
    }
    const int32_t *ranks = complete->ranks;
    if (!divides || choose_ranks(grid, left, complete) != 1)
        return REFUSE("a grid of %" PRId32 " x %" PRId32 " x %" PRId32 " blocks does not fit "
                      "%" PRId32 " ranks",
                      ranks[0], ranks[1], ranks[2], size);
    return TENON_OK;
}

int32_t blocks_wrap(const tenon_halo_grid *complete, int axis, int64_t position)
{
    const int64_t ranks = complete->ranks[axis];
    return (int32_t)((position % ranks + ranks) % ranks);
}

int64_t blocks_start(const tenon_halo_grid *complete, int axis, int64_t position)
{
    const int64_t cells = complete->cells[axis], ranks = complete->ranks[axis];
    const int64_t real = blocks_wrap(complete, axis, position), longer = cells % ranks;
    const int64_t within = complete->cuts[axis]
                               ? complete->cuts[axis][real]
                               : cells / ranks * real + (real < longer ? real : longer);
    return (position - real) / ranks * cells + within;
}

tenon_status blocks_check_cuts(const tenon_halo_grid *complete, int axis, int64_t position)
{
    const int64_t *cuts = complete->cuts[axis];
    const int32_t real = blocks_wrap(complete, axis, position);
    if (cuts &&
        (cuts[real] < 0 || cuts[real] > cuts[real + 1] || cuts[real + 1] > complete->cells[axis]))
        return REFUSE("block %" PRId32 " of axis %d is cut from %" PRId64 " to %" PRId64 ", in "
                      "%" PRId64 " cells",
                      real, axis, cuts[real], cuts[real + 1], complete->cells[axis]);
    return TENON_OK;
}

tenon_status blocks_find(const tenon_halo_grid *complete, int32_t rank, tenon_halo_block *block)
{
    tenon_halo_block found = {.padded_cells = 1};
    for (int axis = 0; axis < AXES; ++axis) {
        const int32_t position = rank % complete->ranks[axis];
        rank /= complete->ranks[axis];
        TRY(blocks_check_cuts(complete, axis, position));
        found.ranks[axis] = complete->ranks[axis];
        found.position[axis] = position;
        found.first[axis] = blocks_start(complete, axis, position);
        found.cells[axis] = blocks_start(complete, axis, position + 1) - found.first[axis];
        found.padded[axis] = found.cells[axis] + 2 * complete->ghosts[axis];
        if (__builtin_mul_overflow(found.padded_cells, found.padded[axis], &found.padded_cells))
            return REFUSE("the number of cells in a block overflows");
    }
    *block = found;
    return TENON_OK;
}

tenon_status tenon_halo_grid_block(const tenon_halo_grid *grid, int32_t rank, int32_t size,
                                   tenon_halo_block *block)
{
    tenon_halo_grid complete;
    if (!block)
        return status_in(__func__, REFUSE("\"block\" is null"));
    if (rank < 0 || rank >= size)
        return status_in(__func__, REFUSE("there is no rank %" PRId32 " of %" PRId32, rank, size));
    TRY(status_in(__func__, blocks_complete(grid, size, &complete)));
    return status_in(__func__, blocks_find(&complete, rank, block));
}
