/* Expressions, apart from assignments and calls. */
#include "lang/flow/run.h"

#include "base/ascii.h"

#include <stdlib.h>

static bool is_pointer(const node *it)
{
    return type_of_value(it->type).kind == TYPE_POINTER;
}

operation operation_of_sign(unsigned sign)
{
    switch (sign) {
    case '+':
        return OPERATION_ADD;
    case '-':
        return OPERATION_SUBTRACT;
    case '*':
        return OPERATION_MULTIPLY;
    case '/':
        return OPERATION_DIVIDE;
    case '&':
    case '|':
    case '%':
        return OPERATION_MASK;
    case '^':
    case '~':
        return OPERATION_XOR;
    default:
        return code_is_shift(sign) ? OPERATION_SHIFT : OPERATION_COMPARE;
    }
}

/* ---- Addresses ---- */

static value address_of_name(flow *self, const node *name)
{
    symbol *variable = name->symbol;
    value address = {.level = LEVEL_UNIFORM, .print = fingerprint_mix(name->at->word->hash, 2)};
    if (!variable || variable->is_vendors)
        address.level = LEVEL_UNKNOWN;
    else if (variable->is_shared || variable->is_per_item)
        address.to.root = variable;
    else if (variable->kind == SYMBOL_VARIABLE && !variable->is_static)
        address.to = cells_of(self, variable);
    /* It is like a shared array that the item's index subscripts. */
    if (variable && variable->is_per_item)
        address.level = LEVEL_VISIT;
    return address;
}

value move_pointer(flow *self, const value *base, const node *sum, const value *amount)
{
    const operation does = sum->sign == '-' ? OPERATION_SUBTRACT : OPERATION_ADD;
    value address = value_combine((step){does, sum->at, sum->at, false}, *base, *amount);
    if (value_may_be_carried(base) && value_may_be_carried(amount))
        address.level = base->level < amount->level ? base->level : amount->level;
    /* A scan knows only the first round of a loop, so its counter may look constant. */
    const bool is_fixed = self->mode != MODE_SCAN || (sum->right && sum->right->is_constant);
    const bool is_small = is_fixed && does == OPERATION_ADD && amount->level == LEVEL_CONSTANT &&
                          amount->number >= 0 && amount->number < 1 << 16;
    address.to = base->to;
    address.to.element =
        is_small && base->to.element >= 0 ? (base->to.element + (int)amount->number) % 64 : -1;
    /* From one member, it goes on to the next. */
    if (!value_is_zero(amount) && !address.to.is_part && address.to.count > 0)
        value_lose_target(&address);
    return address;
}

static value address_of_element(flow *self, const node *it)
{
    const bool is_swapped = is_pointer(it->right);
    const node *array = is_swapped ? it->right : it->left,
               *index = is_swapped ? it->left : it->right;
    value base = evaluate(self, array);
    const value amount = evaluate(self, index);
    if (array->kind == NODE_INDEX && array->type.kind == TYPE_ARRAY) {
        base.to.element = base.to.element > 0 ? base.to.element * 8 % 64 : base.to.element;
        base.print = fingerprint_mix(base.print, 3);
    }
    return move_pointer(self, &base, it, &amount);
}

static value address_of_member(flow *self, const node *it)
{
    const type whole = it->sign == '.'        ? it->left->type
                       : is_pointer(it->left) ? *it->left->type.target
                                              : it->type;
    value address = it->sign == '.' ? evaluate_address(self, it->left) : evaluate(self, it->left);
    target *to = &address.to;
    address.print = fingerprint_mix(address.print, it->member ? it->member->index : 0);
    const bool is_split = it->member && whole.kind == TYPE_RECORD &&
                          it->member->owner == whole.record && to->count > 1 && !to->is_split &&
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

/* Close to a floating constant's value, and exact for a small whole number. */
static double number_of(const char *digits)
{
    const bool is_hex = ascii_lower(digits[1]) == 'x';
    const double base = is_hex ? 16 : 10;
    double number = 0, scale = 1;
    bool is_fraction = false;
    for (digits += is_hex ? 2 : 0;; ++digits) {
        const char it = ascii_lower(*digits);
        if (it != '.' && !ascii_is_digit(it) && !(is_hex && it >= 'a' && it <= 'f'))
            break;
        if (it != '.' && scale < 1e200) {
            number = number * base + (ascii_is_digit(it) ? it - '0' : it - 'a' + 10);
            scale *= is_fraction ? base : 1;
        }
        is_fraction |= it == '.';
    }
    const long exponent =
        ascii_lower(*digits) == (is_hex ? 'p' : 'e') ? strtol(digits + 1, NULL, 10) : 0;
    for (long i = 0; i < 300 && (i < exponent || -i > exponent); ++i)
        *(exponent > 0 ? &number : &scale) *= is_hex ? 2 : 10;
    return number / scale;
}

static value evaluate_literal(const node *it)
{
    if (!it->builtin && it->at->code == CODE_NUMBER)
        return value_constant(number_of(it->at->word->text));
    return (value){.level = LEVEL_UNIFORM,
                   .is_input = word_is_among(it->at->word, "M_* FLT_* DBL_*"),
                   .print = fingerprint_mix(it->at->word->hash, 4)};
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
    whole.is_input = false;
    whole.surplus = whole.distorted = NULL;
    whole.ways |= WAY_OTHER;
    /* Only zero is sure to be in every element. */
    if (whole.level == LEVEL_CONSTANT && whole.number != 0)
        whole.level = LEVEL_UNIFORM;
    return whole;
}

static value evaluate_unary(flow *self, const node *it)
{
    const value operand = evaluate(self, it->left);
    if (it->sign == '+')
        return operand;
    if (it->sign == '!' && operand.level == LEVEL_CONSTANT && self->mode != MODE_SCAN)
        return value_constant(operand.number == 0);
    return value_convert(
        flow_combine(self, it->sign == '-' ? OPERATION_MULTIPLY : operation_of_sign(it->sign),
                     operand, value_constant(-1), it->at),
        it->type);
}

static value evaluate_cast(flow *self, const node *it)
{
    value operand = value_convert(evaluate(self, it->left), it->type);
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

/* The value of a choice, neither of whose arms has been ruled out. */
static value choose(flow *self, const node *condition, value test, value yes, value no)
{
    const operation selection = value_selection(&test, &yes, &no);
    if (selection)
        return flow_combine(self, selection, yes, no, condition->at);
    value either = value_join(yes, no, test.level);
    either.is_data |= test.is_data;
    /* Some visit takes the arm that computes with a carried value. */
    const value *stale = yes.level == LEVEL_CARRIED ? &yes : &no;
    if (test.level == LEVEL_VISIT && self->control.branches == 0 && stale->level == LEVEL_CARRIED &&
        stale->ways && either.level == LEVEL_MAYBE)
        either.level = LEVEL_CARRIED;
    if (test.level != LEVEL_CARRIED || yes.level >= LEVEL_MAYBE || no.level >= LEVEL_MAYBE ||
        yes.print == no.print)
        return either;
    test = flow_combine(self, OPERATION_COMPARE, test, value_at(LEVEL_UNSET), condition->at);
    test.to = either.to;
    return test;
}

/* A missing arm gives the condition's own value. */
static value evaluate_choice(flow *self, const node *condition, const node *yes, const node *no)
{
    const value test = evaluate(self, condition);
    if (flow_decides(self, condition, &test)) {
        const node *arm = test.number != 0 ? yes : no;
        return arm ? evaluate(self, arm) : test;
    }
    merge paths = merge_begin(self);
    const value first = evaluate_arm(self, yes, &test, &paths);
    const value second = evaluate_arm(self, no, &test, &paths);
    merge_end(self, &paths, test.level);
    return choose(self, condition, test, first, second);
}

static value evaluate_logical(flow *self, const node *it)
{
    value truth = it->sign == CODE_AND ? evaluate_choice(self, it->left, it->right, NULL)
                                       : evaluate_choice(self, it->left, NULL, it->right);
    if (truth.level == LEVEL_CONSTANT)
        return value_constant(truth.number != 0);
    return flow_combine(self, OPERATION_COMPARE, truth, value_at(LEVEL_UNSET), it->at);
}

static value compare(flow *self, const node *it, const value *a, const value *b)
{
    const bool if_less = it->sign == '<' || it->sign == CODE_AT_MOST;
    const bool if_greater = it->sign == '>' || it->sign == CODE_AT_LEAST;
    const bool if_equal =
        it->sign == CODE_EQUAL || it->sign == CODE_AT_MOST || it->sign == CODE_AT_LEAST;
    const bool if_unequal = !if_less && !if_greater && !if_equal;
    if (a->level == LEVEL_CONSTANT && b->level == LEVEL_CONSTANT && a->number >= 0 &&
        b->number >= 0 && a->number <= INT32_MAX && self->mode != MODE_SCAN &&
        type_is_integer(it->left->type) && type_is_integer(it->right->type))
        return value_constant(a->number == b->number
                                  ? if_equal
                                  : if_unequal || (a->number < b->number ? if_less : if_greater));
    value truth = flow_combine(self, OPERATION_COMPARE, *a, *b, it->at);
    truth.lesser = if_less ? a->print : if_greater ? b->print : 0;
    truth.greater = if_less ? b->print : if_greater ? a->print : 0;
    return truth;
}

static value evaluate_binary(flow *self, const node *it)
{
    if (it->sign == CODE_AND || it->sign == CODE_OR)
        return evaluate_logical(self, it);
    const value left = evaluate(self, it->left), right = evaluate(self, it->right);
    if (it->sign == ',')
        return right;
    if (it->type.kind == TYPE_POINTER)
        return is_pointer(it->left) ? move_pointer(self, &left, it, &right)
                                    : move_pointer(self, &right, it, &left);
    const operation does = operation_of_sign(it->sign);
    if (does == OPERATION_COMPARE)
        return compare(self, it, &left, &right);
    value result = value_convert(flow_combine(self, does, left, right, it->at), it->type);
    /* A quotient of integers is often zero. */
    result.is_input &= does != OPERATION_DIVIDE || !type_is_integer(it->type) || left.is_input;
    /* An address may travel as an integer. */
    if ((it->sign == '+' || it->sign == '-' || it->sign == '&') && !right.to.root &&
        !left.is_struct) {
        result.to = left.to;
        result.to.element = -1;
    }
    return result;
}

/* Null unless the expression names a constant such as `static const double g = 9.81`. */
static const node *definition_of(flow *self, const node *it)
{
    const symbol *named = it->kind == NODE_NAME ? it->symbol : NULL;
    if (!named || !named->is_static || !named->type.is_const || !type_is_floating(named->type))
        return NULL;
    const node *declarator = named->declaration ? named->declaration->list : NULL;
    for (; declarator && declarator->symbol != named; --self->steps_left)
        declarator = declarator->next;
    return declarator ? declarator->left : NULL;
}

static value evaluate_lvalue(flow *self, const node *it)
{
    const node *definition = definition_of(self, it);
    if (definition)
        return evaluate(self, definition);
    const value address = evaluate_address(self, it);
    return it->type.kind == TYPE_ARRAY ? address : access_read(self, &address);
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
        execute_unread(self, it);
        return value_at(LEVEL_UNKNOWN);
    }
}

value evaluate(flow *self, const node *expression)
{
    if (expression->is_constant)
        return value_constant(type_is_unsigned(expression->type)
                                  ? (double)(uint64_t)expression->value
                                  : (double)expression->value);
    if (!flow_enter(self))
        return value_at(LEVEL_UNKNOWN);
    const value result = evaluate_any(self, expression);
    flow_leave(self);
    return result;
}
