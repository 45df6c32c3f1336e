/* C's own statements. */
#include "lang/flow/run.h"

#include "lang/flow/verdict.h"

static void declare(flow *self, const node *declarator)
{
    symbol *variable = declarator->symbol;
    if (variable->kind != SYMBOL_VARIABLE || variable->is_static || variable->is_shared)
        return;
    if (variable->is_per_item) {
        const value first = declarator->left ? evaluate(self, declarator->left) : value_constant(0);
        verdict_use(self, &first, declarator->at);
        return;
    }
    const target cells = cells_of(self, variable);
    access_initialise(self, cells, value_at(LEVEL_UNSET), declarator->at);
    if (declarator->left)
        evaluate_into(self, cells, variable->type, declarator->left, declarator->at);
}

static unsigned count_jumps(const flow *self)
{
    return (self->breaks ? self->breaks->arms : 0) + (self->continues ? self->continues->arms : 0) +
           self->returns->arms + self->frame->goto_count;
}

/* After a statement that a jump may have left, the conditions of that jump still apply. */
static void restore_control(flow *self, const control *outer, unsigned jumps_before)
{
    const value condition = self->control.value;
    self->control = *outer;
    if (count_jumps(self) != jumps_before)
        control_add(self, &condition);
}

/* ---- Choices ---- */

static bool is_index(const node *it)
{
    return it->kind == NODE_NAME && it->symbol && it->symbol->is_index;
}

/* `i == 0`, `!i`, or the like among the terms of &&. */
static bool picks_one_visit(const node *test)
{
    for (; test->kind == NODE_BINARY && test->sign == CODE_AND; test = test->left) {
        if (test->right->height < test->height && test->height < NODE_MAX_WALKED_HEIGHT &&
            picks_one_visit(test->right))
            return true;
    }
    if (test->kind == NODE_UNARY)
        return test->sign == '!' && is_index(test->left);
    return test->kind == NODE_BINARY && test->sign == CODE_EQUAL &&
           (is_index(test->left) || is_index(test->right));
}

/* `i % 2`, `(i & 3) == 0` and their like, which no run of consecutive indices always passes. */
static bool skips_some_visits(const node *test)
{
    if ((test->kind == NODE_UNARY && test->sign == '!') ||
        (test->kind == NODE_BINARY && test->sign == CODE_EQUAL && test->right->is_constant))
        test = test->left;
    return test->kind == NODE_BINARY && is_index(test->left) && test->right->is_constant &&
           test->right->value > (test->sign == '%') && (test->sign == '%' || test->sign == '&');
}

static void execute_if(flow *self, const node *it)
{
    const control outer = self->control;
    const unsigned jumps = count_jumps(self);
    merge paths = merge_begin(self);
    value deepest = outer.value;
    for (; it && it->kind == NODE_IF && self->steps_left > 0; it = it->right) {
        const value test = evaluate(self, it->condition);
        if (flow_decides(self, it->condition, &test)) {
            if (test.number == 0)
                continue;
            it = it->left;
            break;
        }
        const size_t mark = self->trail_count;
        control_add(self, &test);
        const control otherwise = self->control;
        self->control.guard = test;
        self->control.skips_some = test.is_data || skips_some_visits(it->condition);
        self->control.is_first |= picks_one_visit(it->condition);
        execute(self, it->left);
        deepest = self->control.value.level > deepest.level ? self->control.value : deepest;
        merge_add(self, &paths);
        cells_undo(self, mark);
        self->is_dead = false;
        self->control = otherwise;
        self->control.guard = (value){0};
    }
    execute(self, it);
    merge_add(self, &paths);
    merge_end(self, &paths, deepest.level);
    control_add(self, &deepest);
    restore_control(self, &outer, jumps);
}

/* The label that a constant leads to: its case, or else the default. */
static const node *case_of(const node *block, double number)
{
    const node *found = NULL;
    for (const node *it = block->list; it; it = it->next) {
        if (it->kind != NODE_LABEL || it->sign == CODE_NAME)
            continue;
        if (it->sign == CODE_CASE && (!it->left || !it->left->is_constant))
            return NULL;
        if (it->sign == CODE_CASE ? (double)it->left->value == number : !found)
            found = it;
    }
    return found;
}

static void execute_switch(flow *self, const node *it)
{
    const value test = evaluate(self, it->condition);
    const control outer = self->control;
    merge *const outer_breaks = self->breaks;
    const unsigned jumps = count_jumps(self);
    merge breaks = merge_begin(self);
    const bool is_decided =
        it->body->kind == NODE_BLOCK && flow_decides(self, it->condition, &test);
    const node *const only = is_decided ? case_of(it->body, test.number) : NULL;
    bool has_default = only;
    control_add(self, &test);
    self->control.guard = (value){0};
    self->breaks = &breaks;
    self->is_dead = true;
    self->is_unsure |= it->body->kind != NODE_BLOCK;
    for (const node *each = it->body->kind == NODE_BLOCK ? it->body->list : NULL; each;
         each = each->next) {
        if (each->kind != NODE_LABEL || each->sign == CODE_NAME) {
            execute(self, each);
            continue;
        }
        if (only && each != only)
            continue;
        /* A case is reached from the one before it, or from the top. */
        merge entries = {.mark = breaks.mark};
        merge_next(self, &entries);
        merge_next(self, &entries);
        merge_end(self, &entries, test.level);
        has_default |= each->sign == CODE_DEFAULT;
    }
    merge_next(self, &breaks);
    if (!has_default)
        merge_next(self, &breaks);
    merge_end(self, &breaks, test.level);
    self->breaks = outer_breaks;
    restore_control(self, &outer, jumps);
}

/* ---- Loops ---- */

void execute_body(flow *self, const node *body)
{
    merge continues = merge_begin(self), *const outer = self->continues;
    self->continues = &continues;
    execute(self, body);
    merge_add(self, &continues);
    merge_end(self, &continues, self->control.value.level);
    self->continues = outer;
}

static value test_of(flow *self, const node *loop)
{
    value test =
        loop->condition && !self->is_dead ? evaluate(self, loop->condition) : value_constant(1);
    /* A loop that is written for one backend may know that a group is one thread there. */
    test.level = loop->at->is_specific && !flow_in_visit(self) ? LEVEL_UNKNOWN : test.level;
    return test;
}

/* Goes round once, and leaves the state in which the loop ends. */
static void go_round(flow *self, const node *loop)
{
    const control outer = self->control;
    const unsigned collectives = self->collectives;
    merge breaks = merge_begin(self), *const outer_breaks = self->breaks;
    const unsigned jumps = count_jumps(self);
    const bool is_once =
        loop->sign == CODE_DO && loop->condition->is_constant && !loop->condition->value;
    value test = loop->sign == CODE_DO ? value_constant(1) : test_of(self, loop);
    self->breaks = &breaks;
    if (!is_once) {
        control_add(self, &test);
        self->control.guard = (value){0};
    }
    execute_body(self, loop->body);
    if (loop->right && !self->is_dead)
        evaluate(self, loop->right);
    test = test_of(self, loop);
    if (self->collectives != collectives)
        verdict_agreed(self, &test, loop->at);
    control_add(self, &test);
    merge_add(self, &breaks);
    merge_end(self, &breaks, self->control.value.level);
    self->breaks = outer_breaks;

    /* A search that starts from a carried guess may end at the same place from any start. */
    saved_cell *changed = is_once ? NULL : cells_changed(self, breaks.mark);
    const level choice = self->control.value.level;
    for (const saved_cell *it = changed; it; it = it->next) {
        value after = it->value;
        if (after.level > LEVEL_CONSTANT && after.level != LEVEL_UNKNOWN && choice > LEVEL_UNIFORM)
            after.level = choice >= LEVEL_MAYBE  ? LEVEL_MAYBE
                          : after.level > choice ? after.level
                                                 : choice;
        cell_set(self, it->cell, after);
    }
    saved_release(self, changed);
    restore_control(self, &outer, jumps);
}

/* Joins each changed cell with what it was at the mark, since the loop may go round or not. At the
 * loop's end, it is taken to have gone round if that made the cell carried. */
static void join_with_start(flow *self, size_t mark, bool is_end)
{
    saved_cell *changed = cells_changed(self, mark);
    cells_undo(self, mark);
    for (const saved_cell *it = changed; it; it = it->next) {
        value joined = value_join(it->value, self->cells[it->cell].value, LEVEL_UNIFORM);
        if (is_end && it->value.level == LEVEL_CARRIED)
            joined = it->value;
        joined.is_input |= is_end && it->value.is_input;
        /* One round says little of what later ones compute. */
        if (!is_end) {
            joined.level = joined.level == LEVEL_CONSTANT ? LEVEL_UNIFORM : joined.level;
            joined.print = flow_new_print(self);
            joined.is_vague = true;
        }
        /* An even number of rounds undoes a change of sign. */
        joined.may_settle |= joined.ways & WAY_FLIP && !(joined.ways & WAY_SHIFT);
        /* A value that is handed from one variable to the next may be fresh a few rounds later. */
        if (joined.level == LEVEL_CARRIED && !is_end &&
            it->value.carry.variable != self->cells[it->cell].owner)
            joined.level = LEVEL_MAYBE;
        cell_set(self, it->cell, joined);
    }
    saved_release(self, changed);
    self->is_dead = false;
}

/* `while (0)`, or `for (i = 0; i < 0; ...)`, as macros leave them. */
static bool fails_at_once(flow *self, const node *loop)
{
    const node *test = loop->condition;
    if (!test || test->is_constant)
        return test && !test->value;
    /* A scan knows only the first round of the loops round this one. */
    if (self->mode == MODE_SCAN || loop->sign == CODE_DO || test->kind != NODE_BINARY ||
        test->sign != '<' || test->left->kind != NODE_NAME || !type_is_integer(test->left->type) ||
        !test->right->is_constant)
        return false;
    const value start = evaluate(self, test->left);
    return start.level == LEVEL_CONSTANT && start.number >= (double)test->right->value;
}

static void execute_loop(flow *self, const node *loop)
{
    execute(self, loop->left);
    if (fails_at_once(self, loop)) {
        if (loop->sign == CODE_DO)
            go_round(self, loop);
        return;
    }
    const flow_mode mode = self->mode;
    const size_t mark = self->trail_count;
    if (mode != MODE_SCAN) {
        const control outer = self->control;
        self->mode = MODE_SCAN;
        go_round(self, loop);
        self->mode = mode;
        self->control = outer;
        join_with_start(self, mark, false);
    }
    go_round(self, loop);
    join_with_start(self, mark, true);
}

/* ---- The rest ---- */

static value execute_any(flow *self, const node *it)
{
    value last = value_at(LEVEL_UNIFORM);
    switch (it->kind) {
    case NODE_DECLARATION:
        for (const node *each = it->list; each; each = each->next)
            declare(self, each);
        break;
    case NODE_BLOCK:
        for (const node *each = it->list; each; each = each->next)
            last = execute(self, each);
        break;
    case NODE_IF:
        execute_if(self, it);
        break;
    case NODE_LOOP:
        execute_loop(self, it);
        break;
    case NODE_SWITCH:
        execute_switch(self, it);
        break;
    case NODE_JUMP:
        execute_jump(self, it);
        break;
    case NODE_PARALLEL:
        run_parallel(self, it);
        break;
    case NODE_REDUCE:
        run_reduction(self, it);
        break;
    default:
        last = evaluate(self, it);
    }
    return last;
}

value execute(flow *self, const node *statement)
{
    if (statement && statement->kind == NODE_LABEL) {
        execute_label(self, statement);
        return value_at(LEVEL_UNKNOWN);
    }
    if (!statement || self->is_dead || !flow_enter(self))
        return value_at(LEVEL_UNKNOWN);
    const value last = execute_any(self, statement);
    flow_leave(self);
    return last;
}
