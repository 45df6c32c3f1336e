#include "base/suggest.h"

#include "base/ascii.h"

#include <stdint.h>
#include <string.h>

enum {
    LONGEST = 64
};

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The insertions, deletions, replacements and swaps of neighbours that turn a into b. */
static size_t edit_distance(const char *a, size_t m, const char *b, size_t n)
{
    uint8_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= m; ++i) {
        for (size_t j = 0; j <= n; ++j) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                const bool differ = ascii_lower(a[i - 1]) != ascii_lower(b[j - 1]);
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                             (size_t)cost[i - 1][j - 1] + differ);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, (size_t)cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[m][n];
}

void suggestion_offer(suggestion *so_far, const char *candidate)
{
    const size_t m = strlen(so_far->typed);
    const size_t n = strlen(candidate);
    if (m > LONGEST || n > LONGEST)
        return;
    const size_t distance = edit_distance(so_far->typed, m, candidate, n);
    if (distance > 1 + m / 5)
        return;
    if (!so_far->best || distance < so_far->distance ||
        (distance == so_far->distance && strcmp(candidate, so_far->best) < 0)) {
        so_far->best = candidate;
        so_far->distance = distance;
    }
}
