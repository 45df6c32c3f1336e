#include "transfer/overlap.h"

#include <stdlib.h>

enum {
    MOST_TRIES = 1 << 16
};

/* Any multiple of `step` from 0 to `most` times. */
struct term {
    int64_t step, most;
};

struct sum {
    struct term terms[2 * WALK_MAX_RANK]; /* by ascending step */
    int count;
    int tries;
};

bool overlap_in_target(const struct walk *walk)
{
    int64_t covered = walk->axes[0].extent;
    for (int d = 1; d < walk->rank; ++d) {
        const struct axis *axis = &walk->axes[d];
        if (axis->stride[WALK_TO] < covered)
            return true;
        covered += (axis->extent - 1) * axis->stride[WALK_TO];
    }
    return false;
}

static void add_term(struct sum *sum, struct term term)
{
    int place = 0;
    while (place < sum->count && sum->terms[place].step < term.step)
        ++place;
    if (place < sum->count && sum->terms[place].step == term.step) {
        sum->terms[place].most += term.most;
        return;
    }
    for (int i = sum->count++; i > place; --i)
        sum->terms[i] = sum->terms[i - 1];
    sum->terms[place] = term;
}

/* Whether the first `count` terms, which come to `reach` at most, can make `total`. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each term */
static bool can_make(struct sum *sum, int count, int64_t reach, int64_t total)
{
    if (count == 0)
        return total == 0;
    const struct term term = sum->terms[count - 1];
    const int64_t rest = reach - term.step * term.most;
    const int64_t most = total / term.step < term.most ? total / term.step : term.most;
    for (int64_t times = most; times >= 0 && total - times * term.step <= rest; --times) {
        if (++sum->tries > MOST_TRIES || can_make(sum, count - 1, rest, total - times * term.step))
            return true;
    }
    return false;
}

/* A byte that is some steps up from the target's lowest is also some steps down from the source's
 * highest, so the steps of both together make up the way from the one to the other. */
bool overlap_of_sides(const struct walk *walk, int64_t distance)
{
    const struct interval to = walk_span(walk, WALK_TO);
    const struct interval from = walk_span(walk, WALK_FROM);
    const int64_t way = distance + from.end - 1 - to.begin;
    struct sum sum = {.count = 0};
    for (int d = 0; d < walk->rank; ++d) {
        for (int side = 0; side < 2; ++side) {
            const struct axis *axis = &walk->axes[d];
            if (axis->stride[side] != 0)
                add_term(&sum, (struct term){labs(axis->stride[side]), axis->extent - 1});
        }
    }
    const int64_t reach = to.end - 1 - to.begin + from.end - 1 - from.begin;
    return way >= 0 && can_make(&sum, sum.count, reach, way);
}
