/* The dialect's loops, which are where values come to be carried. A loop's body is run up to three
 * times: to find the outer variables that it changes; with those marked as carried, to learn how it
 * changes them; and with the marks refined by that, to give verdicts. */
#include "lang/flow/run.h"

#include "lang/flow/verdict.h"

static bool has_one_visit(const node *loop)
{
    const node *extent = loop->list;
    while (extent && extent->is_constant && extent->value <= 1)
        extent = extent->next;
    return !extent;
}

static void run_pass(flow *self, const node *loop, flow_mode mode)
{
    const flow_mode outer_mode = self->mode;
    const control outer = self->control;
    self->mode = mode;
    self->control =
        (control){.value.level = outer.value.level == LEVEL_UNKNOWN ? LEVEL_UNKNOWN : LEVEL_UNSET,
                  .is_first = has_one_visit(loop)};
    self->loops[self->loop_count++] = (loop_pass){.loop = loop, .number = ++self->stamps};
    const node *extent = loop->list;
    fingerprint print = loop->sign; /* the same for the same index of every item loop */
    for (const node *index = loop->left; extent; index = index->next, extent = extent->next) {
        print = fingerprint_mix(print, 5);
        value visited = {.level = loop->sign == CODE_TN_GROUPS ? LEVEL_GROUP : LEVEL_VISIT,
                         .print = print};
        visited.is_input = !extent->is_constant || extent->value > 1;
        access_initialise(self, cells_of(self, index->symbol), visited, index->at);
    }
    execute_body(self, loop->body);
    --self->loop_count;
    self->is_dead = false;
    self->control = outer;
    self->mode = outer_mode;
}

/* A cell that a pass over a loop has changed. */
typedef struct changed_cell {
    uint32_t index;
    const cell *cell;
    const change *how;
    const node *loop;
    unsigned entry;           /* the loop's bit in `entries` */
    const value *start, *end; /* from before the loop, and from the end of a visit */
} changed_cell;

static fingerprint entry_print(const changed_cell *it)
{
    return fingerprint_mix(it->start->print + it->entry, it->index);
}

static bool is_array(const changed_cell *it)
{
    const type of = it->cell->owner->type;
    return of.kind == TYPE_ARRAY || (of.kind == TYPE_RECORD && type_leaf_count(of) == 1);
}

/* All that has been done to the cell's value in loops, and since. */
static unsigned history_of(const value *it, uint32_t index)
{
    if (it->level != LEVEL_CARRIED || it->carry.cell != index)
        return WAY_OTHER | WAY_FORGET;
    return it->ways | (it->carry.is_finished ? it->carry.updates : 0);
}

static unsigned updates_of(const changed_cell *it)
{
    const value *end = it->end;
    const bool varies = end->level == LEVEL_CARRIED ||
                        (end->is_data && end->level >= LEVEL_GROUP && end->level <= LEVEL_VISIT);
    if (varies && !(end->entries & it->entry) && !it->how->carry.is_first_only && !is_array(it))
        return WAY_OVERWRITE;
    return history_of(end, it->index) |
           (value_may_be_carried(it->start) ? history_of(it->start, it->index) : 0);
}

/* What the cell holds when a visit begins, if nothing is known of how it changes. */
static value carried_value(const changed_cell *it)
{
    const value *start = it->start;
    value carried = {.level = LEVEL_CARRIED,
                     .entries = start->entries | it->entry,
                     .is_data = start->is_data,
                     .print = entry_print(it),
                     .carry = it->how->carry,
                     .to = start->to,
                     .origin = start->origin,
                     .surplus = start->surplus,
                     .distorted = start->distorted,
                     .part = start->part,
                     .is_extreme = start->is_extreme};
    if (value_is_nonzero(start))
        carried.surplus = start->origin;
    carried.carry.variable = it->cell->owner;
    carried.carry.cell = it->index;
    carried.carry.loop = it->loop;
    const bool was_carried = value_may_be_carried(start);
    carried.carry.starts_unset =
        was_carried ? start->carry.starts_unset : !start->level && !is_array(it);
    carried.carry.starts_at_one =
        was_carried || (start->level == LEVEL_CONSTANT && start->number == 1);
    if (was_carried && start->carry.cell == it->index && start->carry.is_finished)
        carried.carry.elements |= start->carry.elements;
    return carried;
}

/* Whether each visit may leave the cell as it found it, or at least as every other visit does. */
static bool may_be_harmless(const changed_cell *it, bool is_finished)
{
    const value *start = it->start, *end = it->end;
    const bool is_reset = it->how->last_print == start->print &&
                          it->how->last_level == start->level && start->level < LEVEL_MAYBE;
    const bool rises_and_falls = end->ways & WAY_RISE && end->ways & WAY_FALL &&
                                 type_is_integer(it->cell->owner->type) && !is_finished;
    const bool marks_first_visit = start->level == LEVEL_CONSTANT && end->level == LEVEL_CONSTANT;
    return (it->how->is_benign && (is_finished || !marks_first_visit)) || is_reset ||
           rises_and_falls || end->may_settle;
}

/* The same as carried_value, or what it holds after the loop, from how a visit changes it. */
static value refined_value(const changed_cell *it, bool is_finished)
{
    const value *start = it->start, *end = it->end;
    /* A pass that began with `start`, as the one before it changed nothing, ends with it too. */
    const bool is_kept = end->print == entry_print(it) ||
                         (value_may_be_carried(start) && end->print == start->print);
    if (is_kept || values_are_same_constant(start, end))
        return *start;
    value carried = carried_value(it);
    carried.carry.updates = updates_of(it);
    if (is_finished && value_may_be_carried(end)) {
        carried.surplus = end->surplus;
        carried.distorted = end->distorted;
        carried.part = end->part;
        carried.is_extreme = end->is_extreme;
    } else if (is_finished) {
        carried.surplus = NULL;
    }
    if (is_finished) {
        carried.entries = (start->entries | end->entries) & ~it->entry;
        carried.print = fingerprint_mix(carried.print, end->print);
    }
    if (end->to.root != start->to.root || end->to.first != start->to.first)
        value_lose_target(&carried);
    carried.to.element = -1;
    if (it->how->last_level == LEVEL_UNKNOWN || start->level == LEVEL_UNKNOWN)
        carried.level = LEVEL_UNKNOWN;
    else if (may_be_harmless(it, is_finished))
        carried.level = LEVEL_MAYBE;
    return carried;
}

typedef enum stage {
    SCANNED,
    LEARNT,
    FINISHED
} stage;

/* Takes back the latest pass, and gives the cells that it changed with their carried values. */
static saved_cell *learn(flow *self, const node *loop, size_t mark, stage reached)
{
    const unsigned depth = self->loop_count;
    saved_cell *list = NULL;
    for (uint32_t i = self->loops[depth].changed; i; i = self->cells[i].changes[depth].next)
        saved_add(self, &list, i, self->cells[i].value);
    cells_undo(self, mark);
    for (saved_cell *each = list; each; each = each->next) {
        const cell *it = &self->cells[each->cell];
        const changed_cell changed = {each->cell,  it,         &it->changes[depth], loop,
                                      1U << depth, &it->value, &each->value};
        each->value = reached == SCANNED ? carried_value(&changed)
                                         : refined_value(&changed, reached == FINISHED);
    }
    return list;
}

static void begin_visits(flow *self, const node *loop, saved_cell *carried)
{
    for (const saved_cell *it = has_one_visit(loop) ? NULL : carried; it; it = it->next)
        cell_set(self, it->cell, it->value);
    saved_release(self, carried);
}

static void end_visits(flow *self, const node *loop, saved_cell *carried)
{
    for (saved_cell *it = carried; it; it = it->next) {
        if (it->value.print == self->cells[it->cell].value.print)
            continue;
        carry *how = &it->value.carry;
        how->is_finished = true;
        how->is_sometimes = false;
        how->is_per_group &= loop->sign == CODE_TN_GROUPS;
        carry outwards = *how;
        outwards.is_first_only = false;
        access_change(self, it->cell, it->value, &outwards, it->value.level == LEVEL_MAYBE);
    }
    saved_release(self, carried);
}

void run_parallel(flow *self, const node *loop)
{
    for (const node *extent = loop->list; extent; extent = extent->next) {
        const value count = evaluate(self, extent);
        verdict_agreed(self, &count, extent->at);
    }
    verdict_agreed(self, &self->control.value, loop->at);
    ++self->collectives;
    if (self->loop_count == FLOW_MAX_LOOPS) {
        self->steps_left = 0;
        return;
    }
    const size_t mark = self->trail_count;
    run_pass(self, loop, MODE_SCAN);
    begin_visits(self, loop, learn(self, loop, mark, SCANNED));
    run_pass(self, loop, MODE_LEARN);
    if (self->mode == MODE_CHECK) {
        begin_visits(self, loop, learn(self, loop, mark, LEARNT));
        run_pass(self, loop, MODE_CHECK);
    }
    end_visits(self, loop, learn(self, loop, mark, FINISHED));
}
