/* Chooses the TN_SHARED arrays that lie in dynamic shared memory, which a launch provides:
 *
 *   - each array whose first extent depends on the kernel's arguments; and
 *   - where a compiler limits static shared memory to 48 KB, the constant arrays that pass that.
 *
 * The declarator of a chosen array gets a `value`, which lang/rewrite/shared.h then acts on: the
 * bytes of one element along its first axis. */
#ifndef CORE_LANG_EXTENTS_SHARED_H
#define CORE_LANG_EXTENTS_SHARED_H

#include "lang/parser/tree.h"

/* Whether the limit of 48 KB makes a difference to any kernel. */
bool shared_passes_static_limit(const unit *source);

/* Appends the lines of lang/signature/shared.h, or refuses an array. It follows exclusions_check,
 * and comes before any rewrite. */
void shared_choose(const unit *source, bool has_grid, bool has_static_limit, text *lines);

#endif
