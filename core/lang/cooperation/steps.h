/* The steps of cooperation_lower, for one kernel or helper. */
#ifndef CORE_LANG_COOPERATION_STEPS_H
#define CORE_LANG_COOPERATION_STEPS_H

#include "lang/cooperation/cooperation.h"
#include "lang/extents/symbolic.h"

typedef struct lowering {
    const unit *source;
    cooperation_target target;
    const symbol *function;
    uint32_t group_size; /* 0 if it declares none */
    evaluator values;
} lowering;

#define FAIL_AT(self, at, ...) \
    workspace_fail((self)->source->space, token_location(at), __VA_ARGS__)

/* Refuses `what` unless it stands in a kernel that declares its size. */
void require_group_size(const lowering *self, const token *at, const char *what);

static inline bool is_inside(const node *it, unsigned loop)
{
    return it->inside && it->inside->kind == NODE_PARALLEL && it->inside->sign == loop;
}

/* Sets `is_per_item` of the variables that are. The other steps need that. */
void per_item_find(const lowering *self);

/* Gives the bytes of the largest value that a collective takes, or 0 if there is none. */
uint64_t collectives_check(const lowering *self);

void lanes_lower(const lowering *self, const node *item_loop);

/* Whether it is the `for` that TN_LANES expands to. */
bool is_lanes_loop(const node *it);

/* For a loop whose items are about to get other threads than they have in other loops. It adds a
 * barrier on each side that lacks one. */
void fence_item_loop(const lowering *self, const node *loop);

void per_item_lower(lowering *self);

#endif
