/* Assignments and initialisers. */
#include "lang/flow/run.h"

#include <string.h>

/* Whether doing it twice to memory differs from doing it once. */
static bool accumulates(const flow *self, const node *it, const value *address, const value *old,
                        const value *stored)
{
    const fingerprint element = access_element_print(self, address);
    if (stored->print == old->print || it->sign == '&' || it->sign == '|' || it->sign == '%')
        return false;
    return it->sign || stored->loaded[0] == element || stored->loaded[1] == element;
}

value run_assignment(flow *self, const node *it)
{
    const value operand = it->right ? evaluate(self, it->right) : value_constant(1);
    value address = evaluate_address(self, it->left);
    const value old = access_read(self, &address);
    const operation selection = value_selection(&self->control.guard, &operand, &old);
    value stored = operand;
    if (it->sign && it->left->type.kind == TYPE_POINTER) {
        stored = move_pointer(self, &old, it, &operand);
        stored.to.element = -1;
    } else if (it->sign) {
        stored = flow_combine(self, operation_of_sign(it->sign), old, operand, it->at);
        stored.to = old.to;
    } else if (selection && old.level == LEVEL_CARRIED) {
        stored = flow_combine(self, selection, old, operand, it->at);
    }
    stored = value_convert(stored, it->left->type);
    access_write(self, &address, stored, accumulates(self, it, &address, &old, &stored), it->at);
    return it->has_flag ? old : stored;
}

/* Whether each item of the list gives one member, or one cell of a short array. */
static bool is_itemised(const node *list, target cells)
{
    bool is_plain = list->kind == NODE_LIST &&
                    (cells.is_split || (list->type.kind == TYPE_RECORD && cells.count > 1));
    for (const node *item = is_plain ? list->list : NULL; item; item = item->next)
        is_plain &= item->value == 1 && (!cells.is_split || item->steps->index < cells.count);
    return is_plain;
}

static bool makes_complex(const node *it)
{
    return it->kind == NODE_CALL && it->builtin && strstr(it->builtin->name, "tn_make_c") &&
           it->list && it->list->next;
}

static void initialise_part(flow *self, target cells, const item_step *to, const node *initialiser,
                            const token *at)
{
    const type part = to->member ? to->member->type : type_element(cells.root->type);
    cells.first += to->member ? to->member->first_leaf : to->index;
    cells.count = type_leaf_count(part);
    cells.is_split = false;
    if (flow_enter(self)) {
        evaluate_into(self, cells, part, initialiser, at);
        flow_leave(self);
    }
}

void evaluate_into(flow *self, target cells, type of, const node *initialiser, const token *at)
{
    if (is_itemised(initialiser, cells)) {
        access_initialise(self, cells, value_constant(0), at);
        for (const node *item = initialiser->list; item; item = item->next)
            initialise_part(self, cells, item->steps, item->left, at);
    } else if (of.kind == TYPE_RECORD && cells.count == 2 && makes_complex(initialiser)) {
        const node *argument = initialiser->list;
        for (const member *it = of.record->members; it; it = it->next, argument = argument->next)
            initialise_part(self, cells, &(item_step){.member = it}, argument, at);
    } else {
        value first = value_convert(evaluate(self, initialiser), of);
        first.origin = at;
        access_initialise(self, cells, first, at);
    }
}
