#include "lang/flow/access.h"

#include "lang/flow/verdict.h"

/* The cell of a short array's element, if the subscript is known. */
static target narrowed(target it)
{
    if (it.is_split && it.element >= 0 && (uint32_t)it.element < it.count)
        return (target){.root = it.root, .first = it.first + (uint32_t)it.element, .count = 1};
    return it;
}

static uint64_t elements_of(target it)
{
    return it.is_part && it.element >= 0 ? (uint64_t)1 << it.element % 64 : UINT64_MAX;
}

/* Whether the visit's index picks the element, so that it may be the visit's alone. */
static bool is_own_element(const value *address)
{
    return address->level == LEVEL_VISIT && !address->is_data;
}

fingerprint access_element_print(const flow *self, const value *address)
{
    return fingerprint_mix(address->print, self->collectives);
}

/* ---- Reading ---- */

/* Loops of different forms have different indices for one item. */
static bool may_be_own_element(const flow *self, const carry *how, const value *address)
{
    if (!is_own_element(address) || self->loop_count == 0)
        return false;
    return !how->own || how->own == address->print || address->is_vague ||
           how->loop->at->word != self->loops[self->loop_count - 1].loop->at->word;
}

static value read_cell(const flow *self, uint32_t index, target from, const value *address)
{
    const cell *it = &self->cells[index];
    value read = it->value;
    if (read.level != LEVEL_CARRIED)
        return read;
    const carry *how = &read.carry;
    const bool may_be_own = how->is_own_only && may_be_own_element(self, how, address);
    const bool is_other_element =
        how->variable == it->owner && (elements_of(from) & ~how->elements || may_be_own);
    const bool may_be_first = self->control.is_first || self->control.value.level >= LEVEL_VISIT;
    if (is_other_element || (how->is_first_only && may_be_first))
        read.level = LEVEL_MAYBE;
    return read;
}

static value read_element(const flow *self, target from, const value *address)
{
    value any = read_cell(self, from.first, from, address);
    for (uint32_t i = 1; i < from.count; ++i)
        any = value_join(any, read_cell(self, from.first + i, from, address), LEVEL_UNIFORM);
    if (from.is_part && any.level != LEVEL_CONSTANT) {
        any.print = fingerprint_mix(any.print, address->print);
        any.is_vague = true;
        any.loaded[0] = any.loaded[1] = address->print;
    }
    return any;
}

static value read_struct(const flow *self, target from, const value *address)
{
    const type of = type_element(from.root->type);
    value whole = value_at(LEVEL_UNSET);
    const token *surplus = NULL;
    uint32_t totals = 0;
    bool is_all_carried = true, is_all_zero = true;
    for (uint32_t i = 0; i < from.count; ++i) {
        const value leaf = read_cell(self, from.first + i, from, address);
        is_all_carried &= leaf.level == LEVEL_CARRIED;
        is_all_zero &= value_is_zero(&leaf);
        surplus = surplus ? surplus : leaf.surplus;
        totals |= leaf.totals;
        whole = leaf.level > whole.level ? leaf : whole;
    }
    if (whole.level == LEVEL_CONSTANT && !is_all_zero)
        whole.level = LEVEL_UNIFORM;
    whole.surplus = of.kind == TYPE_RECORD && of.record->is_complex ? surplus : NULL;
    whole.totals = totals;
    whole.is_partly = !is_all_carried;
    whole.is_input = of.kind == TYPE_RECORD && of.record->is_complex && whole.is_input;
    whole.is_struct = true;
    whole.to = from;
    return whole;
}

static value read_variable(const flow *self, const value *address)
{
    const target from = narrowed(address->to);
    if (from.root->is_marked)
        return value_at(LEVEL_UNKNOWN);
    return from.count == 1 || from.is_split ? read_element(self, from, address)
                                            : read_struct(self, from, address);
}

value access_read(flow *self, const value *address)
{
    const symbol *root = address->to.root;
    value where = *address;
    where.to = (target){0};
    where.ways |= WAY_OTHER;
    where.surplus = where.distorted = NULL;
    where.print = fingerprint_mix(address->print, 0);
    if (address->to.count > 0) {
        const value read = read_variable(self, address);
        if (read.level >= where.level ||
            (where.level < LEVEL_MAYBE && read.level <= LEVEL_CONSTANT))
            return read;
        where.to = read.is_struct ? where.to : read.to;
        where.is_input = false;
        return where;
    }
    const level least = root && root->is_shared ? LEVEL_GROUP : LEVEL_UNIFORM;
    where.level = where.level > least ? where.level : least;
    if (where.level == LEVEL_CARRIED && where.carry.is_per_group && (!root || root->is_shared))
        where.level = LEVEL_MAYBE;
    where.is_input = root != NULL;
    where.is_data |= root != NULL;
    where.loaded[0] = where.loaded[1] = root ? access_element_print(self, address) : 0;
    return where;
}

/* ---- Writing ---- */

static void note_change(change *to, const carry *how, const value *stored, bool is_benign)
{
    const bool is_first_write = !to->carry.changed;
    to->carry.is_sometimes =
        how->is_sometimes &&
        (is_first_write || (to->carry.is_sometimes && to->carry.changed == how->changed));
    to->carry.is_first_only = how->is_first_only && (is_first_write || to->carry.is_first_only);
    to->carry.is_own_only = how->is_own_only && (is_first_write || to->carry.is_own_only);
    to->carry.is_per_group = how->is_per_group && (is_first_write || to->carry.is_per_group);
    to->carry.own = is_first_write || to->carry.own == how->own ? how->own : 0;
    to->carry.changed = how->changed;
    to->carry.elements |= how->elements;
    to->last_level = stored->level;
    to->last_print = stored->print;
    to->is_benign = is_benign;
}

void access_change(flow *self, uint32_t index, value to, const carry *how, bool is_benign)
{
    cell *it = &self->cells[index];
    for (unsigned depth = it->born; depth < self->loop_count; ++depth) {
        loop_pass *pass = &self->loops[depth];
        if (it->changes[depth].pass != pass->number) {
            it->changes[depth] = (change){.pass = pass->number, .next = pass->changed};
            pass->changed = index;
        }
        note_change(&it->changes[depth], how, &to, is_benign);
    }
    cell_set(self, index, to);
}

value access_leaf(const flow *self, value whole, target to, uint32_t leaf)
{
    const uint32_t members = to.is_split ? 1 : to.count;
    if (whole.is_struct && whole.to.count == members && !whole.to.root->is_marked)
        return read_cell(self, whole.to.first + leaf, whole.to, &(value){0});
    /* A pointer to a variable is not followed into a struct or an array. */
    if (whole.is_struct || members > 1 || (type_is_aggregate(to.root->type) && whole.to.count > 0))
        value_lose_target(&whole);
    if (whole.is_partly && whole.level == LEVEL_CARRIED)
        whole.level = LEVEL_MAYBE;
    if (members > 1 && whole.level == LEVEL_CONSTANT && whole.number != 0)
        whole.level = LEVEL_UNIFORM;
    if (members > 1 && whole.level != LEVEL_CONSTANT)
        whole.print = fingerprint_mix(whole.print, leaf);
    if (to.count > 1 && whole.carry.variable == to.root)
        whole.carry.cell = to.first + leaf;
    return whole;
}

void access_initialise(flow *self, target cells, value first, const token *at)
{
    for (uint32_t i = 0; i < cells.count; ++i) {
        value leaf = access_leaf(self, first, cells, i);
        leaf.origin = leaf.origin ? leaf.origin : at;
        self->cells[cells.first + i].born = self->loop_count;
        cell_set(self, cells.first + i, leaf);
    }
}

/* What an array's cell holds once one of the elements that it stands for is written. */
static value with_element(const flow *self, value all, value element, const value *address)
{
    const bool is_from_array = element.level == LEVEL_CARRIED &&
                               element.carry.variable == address->to.root &&
                               !element.carry.is_finished;
    const bool is_from_itself =
        element.loaded[0] == address->print || element.loaded[1] == address->print;
    /* A recurrence may start from an element that is fixed, and a saved element is put back. */
    if (is_from_array && (!is_from_itself || !element.ways))
        element.level = LEVEL_MAYBE;
    if (flow_is_replicated(self) && address->to.element >= 0)
        element.surplus = element.distorted = NULL;
    return value_join(element, all, address->level);
}

static carry change_of(const flow *self, const value *address, target to, const value *leaf)
{
    const control *under = &self->control;
    const level varying = flow_in_visit(self) ? LEVEL_VISIT : LEVEL_GROUP;
    return (carry){.changed = leaf->origin,
                   .elements = elements_of(to),
                   .own = address->is_vague ? 0 : address->print,
                   .is_first_only = under->is_first,
                   .is_own_only = is_own_element(address),
                   .is_per_group = !flow_in_visit(self) &&
                                   (leaf->level < LEVEL_MAYBE || leaf->carry.is_per_group),
                   .is_sometimes = under->guard.level == varying && under->skips_some &&
                                   under->branches == 1 && leaf->level < LEVEL_MAYBE &&
                                   !to.is_part};
}

static void write_variable(flow *self, const value *address, value stored, const token *at)
{
    const target to = narrowed(address->to);
    const control *under = &self->control;
    const level varying = flow_in_visit(self) ? LEVEL_VISIT : LEVEL_GROUP;
    if (to.root->is_index)
        verdict_index(self, to.root, at);
    for (uint32_t i = 0; i < to.count; ++i) {
        value leaf = access_leaf(self, stored, to, i);
        if (under->value.level == LEVEL_UNKNOWN && !flow_in_visit(self))
            leaf.level = LEVEL_UNKNOWN;
        leaf.origin = verdict_site(self, to.root, at);
        const carry change = change_of(self, address, to, &leaf);
        const bool is_benign = leaf.level < varying && under->value.level < varying &&
                               address->level < varying && !under->is_first;
        const value before = self->cells[to.first + i].value;
        access_change(self, to.first + i, leaf, &change, is_benign);
        if (to.is_part)
            self->cells[to.first + i].value = with_element(self, before, leaf, address);
    }
}

void access_write(flow *self, const value *address, value stored, bool is_update, const token *at)
{
    if (address->to.count > 0) {
        write_variable(self, address, stored, at);
        return;
    }
    verdict_store(self, address, &stored, is_update, at);
    value_lose_target(&stored);
}
