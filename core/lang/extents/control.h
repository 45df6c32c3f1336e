/* What could make an access uncertain: a variable that changes, or a way out of a statement. */
#ifndef CORE_LANG_EXTENTS_CONTROL_H
#define CORE_LANG_EXTENTS_CONTROL_H

#include "lang/parser/tree.h"

/* Counts in each variable's `cell` the places that may change it. A function is marked if it holds
 * anything that the front end cannot see through, such as a vendor's macro. */
void control_begin(const unit *source);

/* Clears the cells and the marks. */
void control_end(const unit *source);

/* The variable of which an lvalue is the whole or a part. Null if it is reached through a pointer.
 */
symbol *control_variable_of(const node *it);

static inline uint32_t control_changes(const symbol *variable)
{
    return variable->cell;
}

static inline bool control_is_opaque(const symbol *function)
{
    return function->is_marked || function->has_label || function->has_unread ||
           function->is_vendors || !function->body;
}

enum {
    EXIT_CONTINUE = 1,
    EXIT_BREAK = 2,
    EXIT_RETURN = 4,
    EXIT_FAILURE_OF_ASSERTION = 8
};

/* The set of ways in which a statement or expression may be left before its end. Each node takes
 * one from `budget`; if that runs out, it is all of them. Null is allowed. */
unsigned control_exits(const node *it, int64_t *budget);

#endif
