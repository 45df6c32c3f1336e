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
    for (const node *index = loop->left; index; index = index->next, extent = extent->next) {
        value visited = value_at(loop->sign == CODE_TN_GROUPS ? LEVEL_GROUP : LEVEL_VISIT);
        visited.is_input = !extent->is_constant || extent->value > 1;
        access_initialise(self, cells_of(self, index->symbol), visited, index->at);
    }
    execute_body(self, loop->body);
    --self->loop_count;
    self->is_dead = false;
    self->control = outer;
    self->mode = outer_mode;
}

/* What a cell holds when a visit begins, or once the loop has ended. `start` is from before the
 * loop, and `end` from the end of a visit. */
static value carried_value(const cell *it, const change *how, const node *loop, const value *start,
                           const value *end)
{
    value carried = *start;
    const bool was_carried = value_may_be_carried(start);
    const bool is_array = it->owner->type.kind == TYPE_ARRAY || !type_is_real(it->owner->type);
    carried.level = LEVEL_CARRIED;
    carried.is_exact = !was_carried || start->is_exact;
    carried.is_partly = carried.is_struct = false;
    carried.loaded = NULL;
    if (value_is_nonzero(start) && (!is_array || start->level == LEVEL_CONSTANT))
        carried.surplus = start->origin;
    if (end && value_may_be_carried(end)) {
        carried.surplus = carried.surplus ? carried.surplus : end->surplus;
        carried.distorted = carried.distorted ? carried.distorted : end->distorted;
    }
    if (end && (end->to.root != start->to.root || end->to.first != start->to.first))
        value_lose_target(&carried);
    carried.carry = how->carry;
    carried.carry.variable = it->owner;
    carried.carry.loop = loop;
    carried.carry.starts_unset =
        was_carried ? start->carry.starts_unset : !start->level && !is_array;
    carried.carry.is_running = end && how->last_level == LEVEL_CARRIED;
    if (was_carried && start->carry.variable == it->owner && start->carry.is_finished) {
        carried.carry.updates |= start->carry.updates;
        carried.carry.elements |= start->carry.elements;
    } else if (was_carried && start->carry.variable != it->owner) {
        carried.carry.updates |= 1U << OPERATION_OTHER;
    }
    return carried;
}

/* The same, allowing for the ways in which a change may be harmless. */
static value refined_value(const cell *it, const change *how, const node *loop, const value *start,
                           const value *end)
{
    if (values_are_same_constant(start, end))
        return *start;
    value carried = carried_value(it, how, loop, start, end);
    const bool is_reset = how->last_level == LEVEL_CONSTANT && start->level == LEVEL_CONSTANT &&
                          how->last_number == start->number;
    if (how->last_level == LEVEL_UNKNOWN || start->level == LEVEL_UNKNOWN)
        carried.level = LEVEL_UNKNOWN;
    else if (how->is_benign || is_reset)
        carried.level = LEVEL_MAYBE;
    return carried;
}

/* Takes back the latest pass, and gives the cells that it changed with their carried values. */
static saved_cell *learn(flow *self, const node *loop, size_t mark, bool is_refined)
{
    const unsigned depth = self->loop_count;
    saved_cell *list = NULL;
    for (uint32_t i = self->loops[depth].changed; i; i = self->cells[i].changes[depth].next)
        saved_add(self, &list, i, self->cells[i].value);
    cells_undo(self, mark);
    for (saved_cell *each = list; each; each = each->next) {
        const cell *it = &self->cells[each->cell];
        const change *how = &it->changes[depth];
        each->value = is_refined ? refined_value(it, how, loop, &it->value, &each->value)
                                 : carried_value(it, how, loop, &it->value, NULL);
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
    const unsigned depth = self->loop_count;
    for (saved_cell *it = carried; it; it = it->next) {
        carry *how = &it->value.carry;
        how->is_finished = true;
        how->is_sometimes = false;
        how->is_running = self->cells[it->cell].changes[depth].last_level != LEVEL_MAYBE;
        how->is_per_group &= loop->sign == CODE_TN_GROUPS;
        if (it->value.level == LEVEL_CONSTANT)
            continue;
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
    begin_visits(self, loop, learn(self, loop, mark, false));
    run_pass(self, loop, MODE_LEARN);
    if (self->mode == MODE_CHECK) {
        begin_visits(self, loop, learn(self, loop, mark, true));
        run_pass(self, loop, MODE_CHECK);
    }
    end_visits(self, loop, learn(self, loop, mark, true));
}
