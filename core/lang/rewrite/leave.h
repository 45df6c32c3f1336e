/* Leaving the code that follows a failed tn_assert, which would go on to do the very thing that the
 * assertion guards against.
 *
 * No thread may skip a barrier that others reach. So a failure ends the visit that it is in, and
 * all visits that begin later are skipped. Code outside the visits is left only where every thread
 * does the same: in a kernel before its first loop, in a group between its item loops, and in a
 * helper without barriers. */
#ifndef CORE_LANG_REWRITE_LEAVE_H
#define CORE_LANG_REWRITE_LEAVE_H

#include "lang/rewrite/rewrite.h"

/* Whether it is a loop, or a TN_REDUCE, whose statement one thread runs by itself. Null is allowed.
 */
static inline bool node_is_visit(const node *it)
{
    return it &&
           (it->kind == NODE_REDUCE || (it->kind == NODE_PARALLEL && it->sign != CODE_TN_GROUPS));
}

/* For a kernel or helper that may fail, once its assertions have been rewritten. */
void leave_on_failure(const rewriting *work, const symbol *function);

#endif
