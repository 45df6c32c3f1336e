/* Cooperation between items, which docs/cooperation.md describes. Per-item variables and lanes are
 * lowered: their tokens are replaced by those of ordinary arrays and loops, and the source is
 * parsed again, so that no later step need know of them. Collectives are macros of
 * <tenon/kernel.h>.
 *
 *     cooperation.c   the declared size, and the order of the steps
 *     collectives.c   where collectives may stand, and what they may be given
 *     per_item.c      per-item variables
 *     lanes.c         the loops over lanes
 *     leader.c        which statements of an item only its first lane may run
 *     bounds.c        the constant bounds of an item loop
 *     effects.c       what code changes
 *     splice.c        adding tokens that the parser can read */
#ifndef CORE_LANG_COOPERATION_COOPERATION_H
#define CORE_LANG_COOPERATION_COOPERATION_H

#include "lang/rewrite/rewrite.h"

/* What the dialect is like. */
typedef struct cooperation_target {
    bool has_grid;
    bool has_shuffles;
    bool checks_races; /* between item loops, which it would report of an item's own element too */
} cooperation_target;

/* Checks the rules, and changes the tokens. The tree still describes the source as it was written.
 * False if the source uses none of this; otherwise it must be parsed again before it is rewritten.
 * It follows calls_analyse. */
bool cooperation_lower(const unit *source, cooperation_target target);

/* Sets each kernel's `group_size` in the second parse. */
void cooperation_find_sizes(const unit *source);

/* The `size` that the head of a kernel with a declared size is given. */
const char *cooperation_spell_bounds(const unit *source, const symbol *kernel);

/* Gives the kernels' heads their sizes. It follows rewrite_messages, and precedes rewrite_dialect.
 */
void cooperation_rewrite(const rewriting *work);

#endif
