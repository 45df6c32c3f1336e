#include "lang/flow/access.h"

#include "lang/flow/verdict.h"

static uint64_t elements_of(target it)
{
    return it.is_part && it.element >= 0 ? (uint64_t)1 << it.element % 64 : UINT64_MAX;
}

/* ---- Reading ---- */

static value read_cell(const flow *self, uint32_t index, target from)
{
    const cell *it = &self->cells[index];
    value read = it->value;
    if (read.level != LEVEL_CARRIED)
        return read;
    const carry *how = &read.carry;
    const bool is_other_element =
        how->variable == it->owner &&
        (elements_of(from) & ~how->elements || (how->is_own_only && from.is_own));
    const bool may_be_first = self->control.is_first || self->control.value.level >= LEVEL_VISIT;
    if (is_other_element || (how->is_first_only && may_be_first))
        read.level = LEVEL_MAYBE;
    return read;
}

static value read_variable(const flow *self, target from)
{
    if (from.root->is_marked)
        return value_at(LEVEL_UNKNOWN);
    value whole = read_cell(self, from.first, from);
    if (from.count == 1)
        return whole;
    bool is_all_carried = true, is_all_zero = true;
    for (uint32_t i = 0; i < from.count; ++i) {
        const value leaf = read_cell(self, from.first + i, from);
        is_all_carried &= leaf.level == LEVEL_CARRIED;
        is_all_zero &= value_is_zero(&leaf);
        whole = leaf.level > whole.level ? leaf : whole;
    }
    if (whole.level == LEVEL_CONSTANT && !is_all_zero)
        whole.level = LEVEL_UNIFORM;
    whole.is_partly = !is_all_carried;
    whole.is_input = whole.is_exact = false;
    whole.is_struct = true;
    whole.to = from;
    return whole;
}

value access_read(flow *self, const value *address, const node *lvalue)
{
    const symbol *root = address->to.root;
    value where = *address;
    where.to = (target){0};
    where.is_exact = false;
    where.surplus = where.distorted = NULL;
    if (address->to.count > 0) {
        value read = read_variable(self, address->to);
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
    where.loaded = root ? lvalue : NULL;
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
    to->carry.changed = how->changed;
    to->carry.updates |= how->updates;
    to->carry.elements |= how->elements;
    to->last_level = stored->level;
    to->last_number = stored->number;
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

/* One member's part of a value. */
static value leaf_of(const flow *self, value whole, target to, uint32_t leaf)
{
    if (whole.is_struct && whole.to.count == to.count && !whole.to.root->is_marked)
        return read_cell(self, whole.to.first + leaf, whole.to);
    if (whole.is_struct || to.count > 1)
        value_lose_target(&whole);
    if (whole.is_partly && whole.level == LEVEL_CARRIED)
        whole.level = LEVEL_MAYBE;
    if (to.count > 1 && whole.level == LEVEL_CONSTANT && whole.number != 0)
        whole.level = LEVEL_UNIFORM;
    whole.is_input &= to.count == 1;
    return whole;
}

void access_initialise(flow *self, target cells, value first, const token *at)
{
    for (uint32_t i = 0; i < cells.count; ++i) {
        value leaf = leaf_of(self, first, cells, i);
        leaf.origin = leaf.origin ? leaf.origin : at;
        self->cells[cells.first + i].born = self->loop_count;
        cell_set(self, cells.first + i, leaf);
    }
}

static unsigned updates_of(const flow *self, const value *address, const value *stored,
                           unsigned update)
{
    if (self->mode == MODE_SCAN)
        return 0;
    const level varying = flow_in_visit(self) ? LEVEL_VISIT : LEVEL_GROUP;
    const bool is_certain =
        update != UPDATE_OVERWRITE ||
        (stored->level == varying && self->control.branches == 0 && !address->to.is_part);
    return 1U << (is_certain && !self->control.is_first ? update : OPERATION_OTHER);
}

static void write_variable(flow *self, const value *address, value stored, write_kind how)
{
    const target to = address->to;
    const control *under = &self->control;
    const level varying = flow_in_visit(self) ? LEVEL_VISIT : LEVEL_GROUP;
    if (to.root->is_index)
        verdict_index(self, to.root, how.at);
    const token *site = verdict_site(self, to.root, how.at);
    for (uint32_t i = 0; i < to.count; ++i) {
        value leaf = leaf_of(self, stored, to, i);
        if (under->value.level == LEVEL_UNKNOWN && !flow_in_visit(self))
            leaf.level = LEVEL_UNKNOWN;
        leaf.origin = site;
        leaf.is_exact |= how.update != UPDATE_OVERWRITE && how.update != OPERATION_OTHER;
        const carry change = {.changed = site,
                              .elements = elements_of(to),
                              .updates = updates_of(self, address, &leaf, how.update),
                              .is_first_only = under->is_first,
                              .is_own_only = to.is_own,
                              .is_per_group = !flow_in_visit(self) &&
                                              (leaf.level < LEVEL_MAYBE || leaf.carry.is_per_group),
                              .is_sometimes = under->guard && under->branches == 1 &&
                                              under->value.level == varying &&
                                              leaf.level < LEVEL_MAYBE && !to.is_part};
        const bool is_benign =
            leaf.level < varying && under->value.level < varying && address->level < varying;
        const value before = self->cells[to.first + i].value;
        access_change(self, to.first + i, leaf, &change, is_benign);
        if (to.is_part)
            self->cells[to.first + i].value = value_join(leaf, before, address->level);
    }
}

void access_write(flow *self, const value *address, value stored, write_kind how)
{
    if (address->to.count > 0) {
        write_variable(self, address, stored, how);
        return;
    }
    verdict_store(self, address, &stored, how.is_update, how.at);
    value_lose_target(&stored);
}
