#include "transfer/overlap.h"

#include <stdlib.h>

enum {
    MOST_TRIES = 1 << 16
};

/* A term of a sum: `step` times any whole number from 0 to `most`. */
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

/* Whether the first `count` terms, whose largest sum is `reach`, can add up to exactly `total`. The
 * search is bounded, and gives true when it runs out of tries. */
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

/* A target byte is the target's lowest byte plus multiples of its strides. A source byte is the
 * source's highest byte minus multiples of its strides. So the two share a byte exactly when
 * multiples of all the strides together add up to the gap between that lowest and that highest
 * byte. */
bool overlap_of_sides(const struct walk *walk, int64_t distance)
{
    const struct interval to = walk_span(walk, WALK_TO);
    const struct interval from = walk_span(walk, WALK_FROM);
    const int64_t gap = distance + from.end - 1 - to.begin;
    struct sum sum = {.count = 0};
    for (int d = 0; d < walk->rank; ++d) {
        for (int side = 0; side < 2; ++side) {
            const struct axis *axis = &walk->axes[d];
            if (axis->stride[side] != 0)
                add_term(&sum, (struct term){labs(axis->stride[side]), axis->extent - 1});
        }
    }
    const int64_t reach = to.end - 1 - to.begin + from.end - 1 - from.begin;
    return gap >= 0 && can_make(&sum, sum.count, reach, gap);
}
