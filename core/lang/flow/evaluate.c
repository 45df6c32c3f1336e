/* Expressions, apart from assignments and calls. */
#include "lang/flow/run.h"

#include "base/ascii.h"

#include <string.h>

static bool is_pointer(const node *it)
{
    return type_of_value(it->type).kind == TYPE_POINTER;
}

/* ---- Addresses ---- */

static value address_of_name(flow *self, const node *name)
{
    symbol *variable = name->symbol;
    value address = value_at(LEVEL_UNIFORM);
    if (!variable || variable->is_vendors)
        address.level = LEVEL_UNKNOWN;
    else if (variable->is_shared)
        address.to.root = variable;
    else if (variable->kind == SYMBOL_VARIABLE && !variable->is_static)
        address.to = cells_of(self, variable);
    return address;
}

/* `base + offset`, where `base` is a pointer. */
static value add_offset(flow *self, const value *base, const node *offset, const value *amount)
{
    value address = value_combine(OPERATION_LINEAR, *base, *amount, offset->at, false);
    if (value_may_be_carried(base) && value_may_be_carried(amount) &&
        address.level != LEVEL_UNKNOWN)
        address.level = base->level < amount->level ? base->level : amount->level;
    const bool is_small =
        amount->level == LEVEL_CONSTANT && amount->number >= 0 && amount->number < 1 << 16;
    address.to = base->to;
    address.to.element =
        is_small && base->to.element >= 0 ? (base->to.element + (int)amount->number) % 64 : -1;
    address.to.is_own |= offset->kind == NODE_NAME && offset->symbol && offset->symbol->is_index &&
                         flow_in_visit(self);
    address.to.is_part |= !value_is_zero(amount);
    return address;
}

static value address_of_element(flow *self, const node *it)
{
    const bool is_swapped = is_pointer(it->right);
    const node *array = is_swapped ? it->right : it->left,
               *index = is_swapped ? it->left : it->right;
    value base = evaluate(self, array);
    const value amount = evaluate(self, index);
    if (array->kind == NODE_INDEX && array->type.kind == TYPE_ARRAY && base.to.element > 0)
        base.to.element = base.to.element * 8 % 64;
    return add_offset(self, &base, index, &amount);
}

static value address_of_member(flow *self, const node *it)
{
    const type whole = it->sign == '.'        ? it->left->type
                       : is_pointer(it->left) ? *it->left->type.target
                                              : it->type;
    value address = it->sign == '.' ? evaluate_address(self, it->left) : evaluate(self, it->left);
    target *to = &address.to;
    const bool is_split = it->member && whole.kind == TYPE_RECORD &&
                          it->member->owner == whole.record && to->count > 1 &&
                          to->count == type_leaf_count(whole);
    if (is_split) {
        to->first += it->member->first_leaf;
        to->count = type_leaf_count(it->member->type);
    } else if (!it->member || it->member->owner->member_count > 1) {
        to->is_part = true;
        to->element = it->member && to->element >= 0
                          ? (to->element + (int)(it->member->index % 64)) % 64
                          : -1;
    }
    to->is_part |= it->type.kind == TYPE_ARRAY;
    return address;
}

value evaluate_address(flow *self, const node *lvalue)
{
    if (!flow_enter(self))
        return value_at(LEVEL_UNKNOWN);
    value address;
    if (lvalue->kind == NODE_NAME) {
        address = address_of_name(self, lvalue);
    } else if (lvalue->kind == NODE_INDEX) {
        address = address_of_element(self, lvalue);
    } else if (lvalue->kind == NODE_MEMBER) {
        address = address_of_member(self, lvalue);
    } else if (lvalue->kind == NODE_UNARY && lvalue->sign == '*') {
        address = evaluate(self, lvalue->left);
    } else {
        /* A struct that a call returns, say. It has no cells, so it is read as memory is. */
        address = evaluate(self, lvalue);
        value_lose_target(&address);
        address.level =
            address.is_partly && address.level == LEVEL_CARRIED ? LEVEL_MAYBE : address.level;
    }
    if (address.is_struct)
        value_lose_target(&address);
    flow_leave(self);
    return address;
}

/* ---- Values ---- */

/* All that matters of a floating constant is whether it is zero, and whether two are the same. */
static value evaluate_literal(const node *it)
{
    if (it->builtin || it->at->code != CODE_NUMBER)
        return value_at(LEVEL_UNIFORM);
    const char *digits = it->at->word->text;
    const bool is_hex = ascii_lower(digits[1]) == 'x';
    const char rest = ascii_lower(digits[strspn(digits, "0.xX")]);
    const bool is_zero = !ascii_is_digit(rest) && !(is_hex && rest >= 'a' && rest <= 'f');
    return value_constant(is_zero ? 0 : 0.5 + it->at->word->hash);
}

static value evaluate_list(flow *self, const node *list)
{
    value whole = value_constant(0);
    bool is_all_carried = true;
    for (const node *item = list->list; item; item = item->next) {
        value part = evaluate(self, item->left);
        value_lose_target(&part);
        is_all_carried &= part.level == LEVEL_CARRIED;
        whole = part.level > whole.level || (part.level == whole.level && !value_is_zero(&part))
                    ? part
                    : whole;
    }
    whole.is_partly = !is_all_carried;
    whole.is_exact = whole.is_input = false;
    /* One number stands for an array only if all its elements have it. */
    for (const node *item = list->list; item && whole.level == LEVEL_CONSTANT; item = item->next) {
        if (whole.number != 0 && (!list->list->next || !nodes_equal(item->left, list->list->left)))
            whole.level = LEVEL_UNIFORM;
    }
    return whole;
}

void evaluate_into(flow *self, target cells, const node *initialiser, const token *at)
{
    bool is_by_member =
        initialiser->kind == NODE_LIST && initialiser->type.kind == TYPE_RECORD && cells.count > 1;
    for (const node *item = is_by_member ? initialiser->list : NULL; item; item = item->next)
        is_by_member &= item->value == 1;
    if (!is_by_member) {
        value first = evaluate(self, initialiser);
        first.origin = at;
        access_initialise(self, cells, first, at);
        return;
    }
    access_initialise(self, cells, value_constant(0), at);
    for (const node *item = initialiser->list; item && flow_enter(self); item = item->next) {
        target part = cells;
        part.first += item->steps->member->first_leaf;
        part.count = type_leaf_count(item->steps->member->type);
        evaluate_into(self, part, item->left, at);
        flow_leave(self);
    }
}

static value evaluate_unary(flow *self, const node *it)
{
    value operand = evaluate(self, it->left);
    if (it->sign == '+' || (it->sign == '-' && operand.level < LEVEL_MAYBE)) {
        operand.number = it->sign == '-' ? -operand.number : operand.number;
        return operand;
    }
    return value_combine(it->sign == '-' ? OPERATION_LINEAR : OPERATION_OTHER, operand,
                         value_at(LEVEL_UNSET), it->at, flow_is_replicated(self));
}

static value evaluate_cast(flow *self, const node *it)
{
    value operand = evaluate(self, it->left);
    if (operand.level == LEVEL_CONSTANT && operand.number != 0 && !type_is_floating(it->type) &&
        type_is_floating(it->left->type))
        operand.level = LEVEL_UNIFORM;
    if (it->type.kind == TYPE_POINTER &&
        !(is_pointer(it->left) && type_equal(*it->type.target, *it->left->type.target))) {
        operand.to.is_part = true;
        operand.to.element = -1;
    }
    return operand;
}

/* Evaluates what runs only if the condition has one of its two outcomes. */
static value evaluate_arm(flow *self, const node *arm, const value *condition, merge *paths)
{
    const control outer = self->control;
    control_add(self, condition);
    const value result = arm ? evaluate(self, arm) : *condition;
    merge_next(self, paths);
    self->control = outer;
    return result;
}

static value evaluate_choice(flow *self, const node *condition, const node *yes, const node *no)
{
    if (condition->is_constant && yes && no)
        return evaluate(self, condition->value ? yes : no);
    value test = evaluate(self, condition);
    merge paths = merge_begin(self);
    const value first = evaluate_arm(self, yes, &test, &paths);
    const value second = evaluate_arm(self, no, &test, &paths);
    merge_end(self, &paths, test.level);
    if (test.level != LEVEL_CARRIED || first.level >= LEVEL_MAYBE || second.level >= LEVEL_MAYBE)
        return value_join(first, second, test.level);
    test = value_combine(OPERATION_OTHER, test, value_at(LEVEL_UNSET), condition->at,
                         flow_is_replicated(self));
    test.to = value_join(first, second, test.level).to;
    return values_are_same_constant(&first, &second) ? first : test;
}

static value evaluate_binary(flow *self, const node *it)
{
    if (it->sign == CODE_AND || it->sign == CODE_OR) {
        value truth = evaluate_choice(self, it->left, it->right, NULL);
        truth.to = (target){0};
        truth.is_exact = truth.is_input = false;
        truth.level = truth.level == LEVEL_CONSTANT ? LEVEL_UNIFORM : truth.level;
        return truth;
    }
    const value left = evaluate(self, it->left), right = evaluate(self, it->right);
    if (it->sign == ',')
        return right;
    if (it->type.kind == TYPE_POINTER) {
        const bool is_left = is_pointer(it->left);
        value moved = add_offset(self, is_left ? &left : &right, is_left ? it->right : it->left,
                                 is_left ? &right : &left);
        moved.to.element = it->sign == '+' ? moved.to.element : -1;
        return moved;
    }
    value result =
        value_combine(operation_of_sign(it->sign), left, right, it->at, flow_is_replicated(self));
    /* An address may travel as an integer. */
    if ((it->sign == '+' || it->sign == '-' || it->sign == '&') && !right.to.root &&
        !left.is_struct) {
        result.to = left.to;
        result.to.element = -1;
    }
    return result;
}

static value evaluate_lvalue(flow *self, const node *it)
{
    const value address = evaluate_address(self, it);
    return it->type.kind == TYPE_ARRAY ? address : access_read(self, &address, it);
}

static value evaluate_any(flow *self, const node *it)
{
    switch (it->kind) {
    case NODE_LITERAL:
        return evaluate_literal(it);
    case NODE_NAME:
    case NODE_INDEX:
    case NODE_MEMBER:
        return evaluate_lvalue(self, it);
    case NODE_CALL:
        return run_call(self, it);
    case NODE_UNARY:
        return it->sign == '*'   ? evaluate_lvalue(self, it)
               : it->sign == '&' ? evaluate_address(self, it->left)
                                 : evaluate_unary(self, it);
    case NODE_BINARY:
        return evaluate_binary(self, it);
    case NODE_ASSIGN:
        return run_assignment(self, it);
    case NODE_CHOICE:
        return evaluate_choice(self, it->condition, it->left, it->right);
    case NODE_CAST:
        return evaluate_cast(self, it);
    case NODE_SIZEOF:
        return value_at(LEVEL_UNIFORM);
    case NODE_COMPOUND_LITERAL:
        return evaluate(self, it->left);
    case NODE_LIST:
        return evaluate_list(self, it);
    case NODE_BLOCK_VALUE:
        return execute(self, it->body);
    default:
        self->is_unsure = true;
        return value_at(LEVEL_UNKNOWN);
    }
}

value evaluate(flow *self, const node *expression)
{
    if (expression->is_constant)
        return value_constant((double)expression->value);
    if (!flow_enter(self))
        return value_at(LEVEL_UNKNOWN);
    const value result = evaluate_any(self, expression);
    flow_leave(self);
    return result;
}
