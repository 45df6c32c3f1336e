#include "lang/flow/state.h"

enum {
    MAX_DEPTH = 1500,
    MAX_TRAIL = 1 << 17,
    MAX_SPLIT_LENGTH = 8
};

bool flow_enter(flow *self)
{
    if (self->depth >= MAX_DEPTH || self->trail_count > MAX_TRAIL)
        self->steps_left = 0;
    if (self->steps_left <= 0)
        return false;
    --self->steps_left;
    ++self->depth;
    return true;
}

value flow_combine(const flow *self, operation does, value a, value b, const token *at)
{
    const token *site = at;
    for (const frame *it = self->frame; it->caller && !site->is_specific; it = it->caller)
        site = it->call;
    return value_combine((step){does, at, site, flow_is_replicated(self)}, a, b);
}

fingerprint flow_new_print(flow *self)
{
    return fingerprint_mix(++self->stamps, 1);
}

static bool is_short_array(type it)
{
    return it.kind == TYPE_ARRAY && it.length > 0 && it.length <= MAX_SPLIT_LENGTH &&
           (type_is_real(*it.target) || it.target->kind == TYPE_POINTER);
}

target cells_of(flow *self, symbol *variable)
{
    const bool is_split = is_short_array(variable->type);
    const uint32_t count = is_split ? variable->type.length : type_leaf_count(variable->type);
    const type element = type_element(variable->type);
    if (!variable->cell) {
        variable->cell = self->cell_count;
        for (uint32_t i = 0; i < count; ++i) {
            self->cells = workspace_grow(self->space, self->cells, self->cell_count, sizeof(cell));
            self->cells[self->cell_count++].owner = variable;
        }
    }
    return (target){.root = variable,
                    .first = variable->cell,
                    .count = count,
                    .is_split = is_split,
                    .is_part = variable->type.kind == TYPE_ARRAY || !element.kind};
}

void cell_set(flow *self, uint32_t index, value to)
{
    self->trail = workspace_grow(self->space, self->trail, self->trail_count, sizeof *self->trail);
    self->trail[self->trail_count++] =
        (saved_cell){.cell = index, .value = self->cells[index].value};
    self->cells[index].value = to;
    --self->steps_left;
}

void cells_undo(flow *self, size_t mark)
{
    for (; self->trail_count > mark; --self->trail_count) {
        const saved_cell *before = &self->trail[self->trail_count - 1];
        self->cells[before->cell].value = before->value;
    }
}

saved_cell *saved_add(flow *self, saved_cell **list, uint32_t index, value it)
{
    saved_cell *made = self->spare ? self->spare : WORKSPACE_NEW(self->space, saved_cell);
    self->spare = made->next;
    *made = (saved_cell){.next = *list, .cell = index, .arms = 1, .value = it};
    return *list = made;
}

void saved_release(flow *self, saved_cell *list)
{
    for (saved_cell *next; list; list = next) {
        next = list->next;
        list->next = self->spare;
        self->spare = list;
    }
}

/* A cell that is in `list` already is joined with its entry there. */
static void gather(flow *self, size_t mark, saved_cell **list, level choice)
{
    const unsigned listed = ++self->stamps, seen = ++self->stamps;
    for (saved_cell *it = *list; it; it = it->next, --self->steps_left) {
        self->cells[it->cell].stamp = listed;
        self->cells[it->cell].saved = it;
    }
    for (size_t i = mark; i < self->trail_count; ++i, --self->steps_left) {
        cell *it = &self->cells[self->trail[i].cell];
        if (it->stamp == listed) {
            it->saved->value = value_join(it->saved->value, it->value, choice);
            ++it->saved->arms;
        } else if (it->stamp != seen) {
            saved_add(self, list, self->trail[i].cell, it->value);
        }
        it->stamp = seen;
    }
}

saved_cell *cells_changed(flow *self, size_t mark)
{
    saved_cell *list = NULL;
    gather(self, mark, &list, LEVEL_UNIFORM);
    return list;
}

merge merge_begin(const flow *self)
{
    return (merge){.mark = self->trail_count};
}

void merge_add(flow *self, merge *to)
{
    if (self->is_dead)
        return;
    gather(self, to->mark, &to->cells, self->control.value.level);
    ++to->arms;
}

void merge_next(flow *self, merge *to)
{
    merge_add(self, to);
    cells_undo(self, to->mark);
    self->is_dead = false;
}

/* The cells have the values that they had at the mark. */
static void apply(flow *self, merge *all, level choice)
{
    for (const saved_cell *it = all->cells; it; it = it->next) {
        const value before = self->cells[it->cell].value;
        value after = it->arms == all->arms ? it->value : value_join(it->value, before, choice);
        if (it->arms < all->arms && before.level == LEVEL_CARRIED && before.carry.is_sometimes &&
            before.carry.variable == self->cells[it->cell].owner && it->value.level < LEVEL_MAYBE)
            after.level = LEVEL_SOMETIMES;
        cell_set(self, it->cell, after);
    }
    saved_release(self, all->cells);
    self->is_dead = all->arms == 0;
    *all = (merge){.mark = all->mark};
}

void merge_end(flow *self, merge *all, level choice)
{
    cells_undo(self, all->mark);
    apply(self, all, choice);
}

void merge_end_inside(flow *self, merge *all, level choice)
{
    const unsigned seen = ++self->stamps;
    for (size_t i = all->mark, end = self->trail_count; i < end; ++i, --self->steps_left) {
        const saved_cell before = self->trail[i];
        if (self->cells[before.cell].stamp != seen)
            cell_set(self, before.cell, before.value);
        self->cells[before.cell].stamp = seen;
    }
    apply(self, all, choice);
}

void control_add(flow *self, const value *condition)
{
    if (condition->level > self->control.value.level)
        self->control.value = *condition;
    ++self->control.branches;
}
