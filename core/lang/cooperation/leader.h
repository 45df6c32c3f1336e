/* Where an item's lanes are threads, all of them run the item's code, and compute the same. What
 * must happen once, such as a store, is left to the first lane: the leader. */
#ifndef CORE_LANG_COOPERATION_LEADER_H
#define CORE_LANG_COOPERATION_LEADER_H

#include "lang/cooperation/steps.h"

/* Null if the leader can do all that must happen once in this item loop. Otherwise a place where it
 * cannot, since the other lanes need the outcome too. */
const token *leader_find_obstacle(const lowering *self, const node *item_loop);

/* Leaves those statements to the leader. */
void leader_guard(const lowering *self, const node *item_loop, int64_t width);

#endif
