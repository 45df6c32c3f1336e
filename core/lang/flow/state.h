/* The state of the flow check as it runs one kernel: a cell for each variable, or for each member
 * of a struct, and the means to try a branch and take it back. */
#ifndef CORE_LANG_FLOW_STATE_H
#define CORE_LANG_FLOW_STATE_H

#include "lang/flow/value.h"

enum {
    FLOW_MAX_LOOPS = 2 /* TN_GROUPS, and TN_ITEMS inside it */
};

/* What one pass over one of the dialect's loops did to a cell that is declared outside it. */
typedef struct change {
    unsigned pass; /* it is stale unless this is the current one */
    uint32_t next; /* the next changed cell, or 0 */
    carry carry;
    uint8_t last_level;
    fingerprint last_print;
    bool is_benign; /* the last write gives every thread the same */
} change;

typedef struct cell {
    value value;
    symbol *owner;
    unsigned born; /* how many of the dialect's loops stood round its declaration */
    change changes[FLOW_MAX_LOOPS];
    unsigned stamp; /* with `saved`, scratch for whoever gathers cells */
    struct saved_cell *saved;
} cell;

typedef struct saved_cell {
    struct saved_cell *next;
    uint32_t cell, arms;
    value value;
} saved_cell;

/* The paths that meet at one point, each kept as the cells that it changed since `mark`. */
typedef struct merge {
    size_t mark;
    saved_cell *cells;
    unsigned arms;
} merge;

typedef enum flow_mode {
    MODE_SCAN,  /* finds which cells a loop changes */
    MODE_LEARN, /* finds how, supposing that they are all carried */
    MODE_CHECK  /* refuses and warns */
} flow_mode;

/* The conditions that the current code runs under, since the innermost of the dialect's loops. */
typedef struct control {
    value value;       /* the one that depends on most */
    unsigned branches; /* how many there are, counting loops and earlier jumps */
    bool is_first;     /* only one visit gets here */
    value guard;       /* the condition of the innermost `if`, in its first branch */
    bool skips_some;   /* that condition is on data, or certainly false for some visits */
} control;

/* The paths that have jumped to a label which is still ahead. */
typedef struct pending_goto {
    struct pending_goto *next;
    const word *label;
    merge paths;
} pending_goto;

typedef struct frame {
    const struct frame *caller;
    const symbol *function;
    const token *call;
    value returned;
    pending_goto *gotos;
    unsigned goto_count;
} frame;

typedef struct loop_pass {
    const node *loop;
    unsigned number;
    uint32_t changed; /* the first such cell, or 0 */
} loop_pass;

typedef struct flow {
    workspace *space;
    cell *cells; /* from 1 */
    uint32_t cell_count;
    saved_cell *trail; /* each cell's value before each write, oldest first */
    size_t trail_count;
    saved_cell *spare;
    unsigned stamps;

    flow_mode mode;
    control control;
    frame *frame;
    merge *breaks, *continues, *returns;
    loop_pass loops[FLOW_MAX_LOOPS];
    unsigned loop_count;
    unsigned collectives;       /* loops, barriers and reductions that have been met */
    const symbol *reduced[8];   /* the results that have certainly been reduced, */
    const token *reduced_at[8]; /* and where */
    unsigned reduced_count;
    uint32_t shown_totals; /* the members of its total that the statement of TN_REDUCE gives out */
    bool is_finishing;     /* in the statement of TN_REDUCE, which one thread runs */
    bool is_dead;          /* a jump has left this path */
    bool is_unsure;        /* a backward goto or unread code may have led anywhere */
    int64_t steps_left;    /* when none are, the kernel passes as far as it was not checked */
    unsigned depth;
} flow;

static inline bool flow_in_visit(const flow *self)
{
    return self->loop_count > 0 && self->loops[self->loop_count - 1].loop->sign != CODE_TN_GROUPS;
}

static inline bool flow_is_replicated(const flow *self)
{
    return !flow_in_visit(self) && !self->is_finishing;
}

/* Whether a verdict may be given now. */
static inline bool flow_judges(const flow *self)
{
    return self->mode == MODE_CHECK && self->steps_left > 0;
}

/* Whether a condition has one outcome. A scan knows only the first round of a loop, in which much
 * looks constant that is not. */
static inline bool flow_decides(const flow *self, const node *condition, const value *test)
{
    return condition->is_constant || (test->level == LEVEL_CONSTANT && self->mode != MODE_SCAN);
}

/* Counts a step and a level of recursion, which flow_leave undoes. False if the check gives up. */
bool flow_enter(flow *self);

static inline void flow_leave(flow *self)
{
    --self->depth;
}

/* value_combine, for the current code. */
value flow_combine(const flow *self, operation does, value a, value b, const token *at);

/* One that no other value has. */
fingerprint flow_new_print(flow *self);

/* All of a thread's own variable. */
target cells_of(flow *self, symbol *variable);

void cell_set(flow *self, uint32_t index, value to);
void cells_undo(flow *self, size_t mark);

/* Adds to a list, whose memory saved_release takes back. */
saved_cell *saved_add(flow *self, saved_cell **list, uint32_t index, value it);
void saved_release(flow *self, saved_cell *list);

/* The cells that have changed since the mark, with their current values. */
saved_cell *cells_changed(flow *self, size_t mark);

merge merge_begin(const flow *self);

/* Adds the current path, unless it is dead. */
void merge_add(flow *self, merge *to);

/* Adds the current path, and goes back to the mark for another. */
void merge_next(flow *self, merge *to);

/* Goes on from where the paths meet. The choice among them depends on `choice`. */
void merge_end(flow *self, merge *all, level choice);

/* The same from within a statement that began after the mark, and may yet take back its part. */
void merge_end_inside(flow *self, merge *all, level choice);

/* The following code runs only under this further condition. */
void control_add(flow *self, const value *condition);

#endif
