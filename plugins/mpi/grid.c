/* Plans for Cartesian grids. A rank's ghosts are where its padded block overlaps other blocks, or
 * periodic images of any block. Each such overlap is a box, which sender and receiver compute
 * without communicating. */
#include "agree.h"
#include "plan_lifecycle.h"
#include "tiles.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_BOXES = 1 << 24
};

typedef struct grid_plan {
    const tenon_halo_grid *asked;
    tenon_halo_grid grid;
    tenon_halo_block block;
    int64_t before[AXES],
        reach[AXES]; /* blocks that the ghosts reach: before this one, and in all */
    box *boxes[SIDES];
    size_t box_count[SIDES];
    char shape[320];
} grid_plan;

/* Counts the blocks in one direction whose gap to this one is narrower than the ghosts. */
static tenon_status count_blocks_in_reach(const grid_plan *self, int axis, int step, int64_t *count)
{
    const tenon_halo_grid *grid = &self->grid;
    const int64_t mine = self->block.position[axis], edge = mine + (step > 0);
    for (*count = 0; *count < MOST_BOXES; ++*count) {
        const int64_t other = mine + step * (*count + 1);
        const int64_t gap = step * (blocks_start(grid, axis, edge + step * *count) -
                                    blocks_start(grid, axis, edge));
        const bool exists = grid->is_periodic[axis] || (other >= 0 && other < grid->ranks[axis]);
        if (!exists || gap >= grid->ghosts[axis])
            break;
        TRY(blocks_check_cuts(grid, axis, other));
    }
    return TENON_OK;
}

/* Finds the cells that this block sends to, or receives from, the block `offset` away: the overlap
 * of the sender's block with the receiver's padded block. False if there are none. */
static bool intersect(const grid_plan *self, int which, const int64_t offset[AXES], box *found)
{
    const tenon_halo_grid *grid = &self->grid;
    *found = (box){0};
    for (int axis = AXES - 1; axis >= 0; --axis) {
        const int64_t mine = self->block.position[axis], other = mine + offset[axis];
        const int64_t sender = which == SENT ? mine : other,
                      receiver = which == SENT ? other : mine;
        const int64_t ghosts = grid->ghosts[axis], start = blocks_start(grid, axis, sender);
        int64_t low = blocks_start(grid, axis, receiver) - ghosts;
        int64_t high = blocks_start(grid, axis, receiver + 1) + ghosts;
        const int64_t stop = blocks_start(grid, axis, sender + 1);
        low = low > start ? low : start;
        high = high < stop ? high : stop;
        if (low >= high)
            return false;
        found->rank = found->rank * grid->ranks[axis] + blocks_wrap(grid, axis, other);
        found->first[axis] = low - self->block.first[axis] + ghosts;
        found->cells[axis] = high - low;
        const int64_t cells = grid->cells[axis];
        const int64_t place[] = {(low % cells + cells) % cells, high - low, sender - receiver};
        found->digest = digest_add(found->digest, place, sizeof place);
    }
    return true;
}

static int compare_boxes(const void *left, const void *right)
{
    const box *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static tenon_status find_boxes(grid_plan *self, int which, int64_t candidates)
{
    box *boxes = self->boxes[which] = calloc((size_t)candidates, sizeof *boxes);
    if (!boxes)
        return NO_MEMORY("a plan's boxes");
    size_t count = 0;
    for (int64_t candidate = 0; candidate < candidates; ++candidate) {
        int64_t offset[AXES], rest = candidate;
        int axes_apart = 0;
        for (int axis = 0; axis < AXES; rest /= self->reach[axis++]) {
            offset[axis] = rest % self->reach[axis] - self->before[axis];
            axes_apart += offset[axis] != 0;
        }
        const bool is_wanted = axes_apart == 1 || (axes_apart > 1 && self->grid.has_corners);
        /* The other end sees the opposite offset, so negating gives both the same order. */
        if (is_wanted && intersect(self, which, offset, &boxes[count]))
            boxes[count++].order = which == SENT ? -candidate : candidate;
    }
    qsort(boxes, count, sizeof *boxes, compare_boxes);
    self->box_count[which] = count;
    return TENON_OK;
}

/* Makes one route for each rank in the two sides' sorted boxes. */
static tenon_status join_boxes(plan *made, const grid_plan *self)
{
    made->routes = calloc(self->box_count[SENT] + self->box_count[RECEIVED] + 1, sizeof(route));
    if (!made->routes)
        return NO_MEMORY("a plan's neighbours");
    route *path = NULL;
    for (size_t next[SIDES] = {0, 0};;) {
        int ranks[SIDES];
        for (int which = 0; which < SIDES; ++which)
            ranks[which] = next[which] < self->box_count[which]
                               ? self->boxes[which][next[which]].rank
                               : NO_RANK;
        const int which = ranks[RECEIVED] < ranks[SENT] ? RECEIVED : SENT;
        if (ranks[which] == NO_RANK)
            return TENON_OK;
        if (!path || path->rank != ranks[which])
            path = &made->routes[made->route_count++];
        const box *each = &self->boxes[which][next[which]++];
        path->rank = each->rank;
        path->digest[which] = digest_add(path->digest[which], &each->digest, sizeof each->digest);
        if (__builtin_add_overflow(path->cells[which], box_cells(each), &path->cells[which]))
            return REFUSE("the number of ghosts overflows");
    }
}

static void write_shape(grid_plan *self)
{
    const tenon_halo_grid *grid = &self->grid;
    char *text = self->shape;
    const size_t room = sizeof self->shape;
    int length = snprintf(text, room, "a grid %s corners", grid->has_corners ? "with" : "without");
    for (int axis = 0; axis < (int)grid->axes; ++axis)
        length += snprintf(text + length, room - (size_t)length,
                           " [%" PRId64 " cells, %" PRId32 " ranks, %" PRId64 " ghosts%s]",
                           grid->cells[axis], grid->ranks[axis], grid->ghosts[axis],
                           grid->is_periodic[axis] ? ", periodic" : "");
}

static tenon_status find_routes(plan *made, void *description, int64_t *cells)
{
    grid_plan *self = description;
    TRY(blocks_complete(self->asked, made->comm->info.size, &self->grid));
    TRY(blocks_find(&self->grid, made->comm->info.rank, &self->block));
    write_shape(self);
    *cells = self->block.padded_cells;
    int64_t candidates = 1;
    for (int axis = 0; axis < AXES; ++axis) {
        int64_t after = 0;
        TRY(count_blocks_in_reach(self, axis, -1, &self->before[axis]));
        TRY(count_blocks_in_reach(self, axis, 1, &after));
        self->reach[axis] = self->before[axis] + 1 + after;
        if ((candidates *= self->reach[axis]) > MOST_BOXES)
            return REFUSE("the ghosts reach into more than %d blocks", MOST_BOXES);
    }
    TRY(find_boxes(self, SENT, candidates));
    TRY(find_boxes(self, RECEIVED, candidates));
    return join_boxes(made, self);
}

static tenon_status make_tables(plan *made, void *description)
{
    const grid_plan *self = description;
    for (int which = 0; which < SIDES; ++which)
        TRY(tiles_make(made, which, self->boxes[which], self->box_count[which],
                       self->block.padded));
    return TENON_OK;
}

tenon_status tenon_halo_create_grid(tenon_mpi *mpi, const tenon_halo_grid *grid,
                                    tenon_halo_data data, tenon_halo **halo)
{
    grid_plan self = {.asked = grid};
    const plan_maker maker = {find_routes, make_tables, true, self.shape};
    const tenon_status status = plan_create(mpi, &maker, &self, data, halo);
    free(self.boxes[SENT]);
    free(self.boxes[RECEIVED]);
    return status_in(__func__, status);
}
