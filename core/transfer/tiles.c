/* Plans a strided copy as a two-dimensional one that the built-in kernels do in tiles.
 * <tenon/kernel/copy_plan.h> explains the plan. */
#include "transfer/tiles.h"

#include "launch/launch.h"
#include "submit/submit.h"

#include <tenon/kernel/copy_plan.h>

#include <stdlib.h>

enum {
    WIDEST_WORD_BYTES = 16,
    X = 0,
    Y = 1
};

struct plan {
    TN_MEMBERS_(TN_COPY_PLAN_MEMBERS_)
};

/* The copy's axes, counted in words, while they are divided between the x and y of the tiles.
 * `left` holds those not yet assigned. */
struct axis_split {
    struct axis left[WALK_MAX_RANK], assigned[2][WALK_MAX_RANK];
    int left_count, assigned_count[2];
    int64_t size[2];
};

/* A stand-in for the region's address, for choosing a word size. It is never better aligned than
 * the real one. */
static uint64_t address_of(const struct region *region)
{
    const struct allocation *allocation = region->allocation;
    /* A wrapped memory object, such as a cl_mem, has no known address. All that is certain is the
     * alignment of the type that it was wrapped as. */
    const bool is_hidden = allocation->wraps && allocation->space != allocation->physical;
    return region_footprint(region).begin | (is_hidden ? allocation->align_bytes : 0);
}

/* The widest word, in bytes, that divides the run, every stride and both addresses. */
static int64_t choose_word(const struct walk *walk, const struct region *to,
                           const struct region *from)
{
    uint64_t bits =
        WIDEST_WORD_BYTES | (uint64_t)walk->axes[0].extent | address_of(to) | address_of(from);
    for (int d = 1; d < walk->rank; ++d)
        bits |= (uint64_t)(walk->axes[d].stride[WALK_TO] | walk->axes[d].stride[WALK_FROM]);
    return (int64_t)(bits & -bits);
}

/* Assigns to x the remaining axis with the smallest source stride, or to y the one with the
 * smallest target stride, so that both reads and writes coalesce. */
static void assign_axis(struct axis_split *split, int set)
{
    const walk_side side = set == X ? WALK_FROM : WALK_TO;
    struct axis *best = split->left;
    for (struct axis *each = best + 1; each < split->left + split->left_count; ++each) {
        if (labs(each->stride[side]) < labs(best->stride[side]))
            best = each;
    }
    split->assigned[set][split->assigned_count[set]++] = *best;
    split->size[set] *= best->extent;
    *best = split->left[--split->left_count];
}

static struct axis_split split_axes(const struct walk *walk, int64_t word_bytes)
{
    struct axis_split split = {.size = {1, 1}};
    if (walk->axes[0].extent > word_bytes)
        split.left[split.left_count++] =
            (struct axis){walk->axes[0].extent / word_bytes, {word_bytes, word_bytes}};
    for (int d = 1; d < walk->rank; ++d)
        split.left[split.left_count++] = walk->axes[d];
    while (split.left_count > 0)
        assign_axis(&split, split.size[X] <= split.size[Y] ? X : Y);
    return split;
}

static int bits_to_hold(int64_t size)
{
    return size > 1 ? 64 - __builtin_clzll((uint64_t)size - 1) : 0;
}

/* The base-2 logarithm of a tile's width. A tile is nearly square if the copy transposes, and
 * otherwise wide, but is not made much wider or taller than the copy itself. */
static int choose_width_bits(const struct plan *plan, int tile_bits)
{
    const int narrowest = tile_bits - TN_COPY_GROUP_BITS;
    int bits = plan->turns ? tile_bits / 2 : TN_COPY_GROUP_BITS;
    if (tile_bits - bits > bits_to_hold(plan->ny))
        bits = tile_bits - bits_to_hold(plan->ny);
    if (bits > bits_to_hold(plan->nx))
        bits = bits_to_hold(plan->nx);
    return bits < narrowest ? narrowest : bits > TN_COPY_GROUP_BITS ? TN_COPY_GROUP_BITS : bits;
}

static struct plan make_plan(const struct walk *walk, int64_t word_bytes, int tile_bits)
{
    const struct axis_split split = split_axes(walk, word_bytes);
    struct plan plan = {.to_start = walk->start[WALK_TO],
                        .from_start = walk->start[WALK_FROM],
                        .nx = split.size[X],
                        .ny = split.size[Y],
                        .split = split.assigned_count[X]};
    for (int set = X; set <= Y; ++set) {
        for (int d = 0; d < split.assigned_count[set]; ++d, ++plan.rank) {
            plan.extent[plan.rank] = split.assigned[set][d].extent;
            plan.to_stride[plan.rank] = split.assigned[set][d].stride[WALK_TO];
            plan.from_stride[plan.rank] = split.assigned[set][d].stride[WALK_FROM];
        }
    }
    plan.turns = plan.split < plan.rank && plan.to_stride[plan.split] < plan.to_stride[0];
    plan.x_bits = choose_width_bits(&plan, tile_bits);
    plan.y_first = plan.ny < plan.nx;
    return plan;
}

/* Narrows the region to the bytes that the walk covers. A graph derives its edges from regions, so
 * copies into different parts of a buffer can then run at once. */
static struct region narrow(struct walk *walk, walk_side side, const struct region *whole)
{
    const struct interval span = walk_span(walk, side);
    walk->start[side] -= span.begin;
    return (struct region){whole->allocation, whole->offset_bytes + (uint64_t)span.begin,
                           (uint64_t)(span.end - span.begin)};
}

static tenon_arg bytes_of(const struct region *region)
{
    return tenon_arg_buffer((tenon_buffer){region->allocation->handle, region->offset_bytes,
                                           (int64_t)region->bytes, TENON_U8, 0});
}

tenon_status tiles_copy(struct stream *stream, struct walk walk, const struct region *to,
                        const struct region *from)
{
    static const char *const kernels[] = {"copy_8", "copy_16", "copy_32", "copy_64", "copy_128"};
    walk_simplify(&walk, WALK_TO);
    const struct region target = narrow(&walk, WALK_TO, to);
    const struct region source = narrow(&walk, WALK_FROM, from);
    if (walk.rank == 1)
        return submit_command(stream,
                              &(struct command){COMMAND_COPY, .move = {target, source, NULL}});

    const int64_t word_bytes = choose_word(&walk, &target, &source);
    const int tile_bits = TN_COPY_TILE_BITS(word_bytes);
    const struct plan plan = make_plan(&walk, word_bytes, tile_bits);
    const int64_t tiles =
        (((plan.nx - 1) >> plan.x_bits) + 1) * (((plan.ny - 1) >> (tile_bits - plan.x_bits)) + 1);
    struct kernel *kernel = NULL;
    TRY(module_kernel(stream->physical->builtins, kernels[bits_to_hold(word_bytes)], &kernel));
    const tenon_arg args[] = {tenon_arg_struct(kernel->signature->parameters[0].type, &plan),
                              bytes_of(&target), bytes_of(&source)};
    return launch_kernel(stream, kernel, tenon_groups(tiles, 1 << TN_COPY_GROUP_BITS), args, 3);
}
