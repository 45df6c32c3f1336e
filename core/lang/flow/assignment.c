/* Assignments, and recognising those that gather a sum, a product, a minimum or a maximum. */
#include "lang/flow/run.h"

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
    default:
        /* A sum of integers may be shifted, masked or taken modulo, part by part. */
        return code_is_shift(sign) || sign == '&' || sign == '%' ? OPERATION_LINEAR
                                                                 : OPERATION_OTHER;
    }
}

/* `old = test ? chosen : old`, where the test compares the two. */
static operation selection_of(const node *test, const node *old, const node *chosen)
{
    if (!test || test->kind != NODE_BINARY)
        return OPERATION_OTHER;
    const bool is_less = test->sign == '<' || test->sign == CODE_AT_MOST;
    if (!is_less && test->sign != '>' && test->sign != CODE_AT_LEAST)
        return OPERATION_OTHER;
    if (nodes_equal(test->left, chosen) && nodes_equal(test->right, old))
        return is_less ? OPERATION_MIN : OPERATION_MAX;
    if (nodes_equal(test->left, old) && nodes_equal(test->right, chosen))
        return is_less ? OPERATION_MAX : OPERATION_MIN;
    return OPERATION_OTHER;
}

static operation operation_of_choice(const node *choice, const node *old)
{
    if (nodes_equal(choice->right, old))
        return selection_of(choice->condition, old, choice->left);
    const operation opposite = nodes_equal(choice->left, old)
                                   ? selection_of(choice->condition, old, choice->right)
                                   : OPERATION_OTHER;
    return opposite == OPERATION_MIN   ? OPERATION_MAX
           : opposite == OPERATION_MAX ? OPERATION_MIN
                                       : opposite;
}

/* What `old = formula` does, if the formula is one operation on `old` and something else. */
static operation operation_of_formula(const node *formula, const node *old)
{
    if (formula->kind == NODE_CHOICE)
        return operation_of_choice(formula, old);
    const bool is_call =
        formula->kind == NODE_CALL && formula->builtin && formula->list && formula->list->next;
    if (!is_call && formula->kind != NODE_BINARY)
        return OPERATION_OTHER;
    const operation does = is_call ? formula->builtin->operation : operation_of_sign(formula->sign);
    const node *a = is_call ? formula->list : formula->left,
               *b = is_call ? a->next : formula->right;
    if (does == OPERATION_FMA)
        return nodes_equal(b->next, old) && !node_mentions(a, old) && !node_mentions(b, old)
                   ? OPERATION_ADD
                   : OPERATION_OTHER;
    const bool commutes = does != OPERATION_SUBTRACT && does != OPERATION_DIVIDE;
    const bool is_plain = (nodes_equal(a, old) && !node_mentions(b, old)) ||
                          (commutes && nodes_equal(b, old) && !node_mentions(a, old));
    return is_plain ? does : OPERATION_OTHER;
}

static unsigned update_of(const flow *self, const node *it)
{
    operation does = OPERATION_OTHER;
    if (it->sign && !node_mentions(it->right, it->left))
        does = operation_of_sign(it->sign);
    else if (!it->sign && node_mentions(it->right, it->left))
        does = operation_of_formula(it->right, it->left);
    else if (!it->sign && !(does = selection_of(self->control.guard, it->left, it->right)))
        return UPDATE_OVERWRITE;
    return does == OPERATION_SUBTRACT ? OPERATION_ADD
           : does == OPERATION_DIVIDE ? OPERATION_MULTIPLY
           : does == OPERATION_LINEAR ? OPERATION_OTHER
                                      : does;
}

/* Whether doing it twice to memory differs from doing it once. */
static bool accumulates(const node *it, const value *operand, const value *stored)
{
    if (it->sign)
        return it->sign != '&' && it->sign != '|' && it->sign != '%' && !value_is_zero(operand);
    return stored->loaded && nodes_equal(stored->loaded, it->left) &&
           !nodes_equal(it->right, it->left) && it->right->kind != NODE_NAME;
}

value run_assignment(flow *self, const node *it)
{
    const value operand = it->right ? evaluate(self, it->right) : value_constant(1);
    const value address = evaluate_address(self, it->left);
    const unsigned update = address.to.count > 0 ? update_of(self, it) : OPERATION_OTHER;
    const value old = access_read(self, &address, it->left);
    value stored = operand;
    if (it->sign) {
        stored = value_combine(operation_of_sign(it->sign), old, operand, it->at,
                               flow_is_replicated(self));
        stored.to = old.to;
        stored.to.element = -1;
        stored.to.is_part = true;
    } else if ((update == OPERATION_MIN || update == OPERATION_MAX) && old.level == LEVEL_CARRIED) {
        stored = value_combine((operation)update, old, operand.level < LEVEL_MAYBE ? operand : old,
                               it->at, false);
    }
    access_write(self, &address, stored,
                 (write_kind){it->at, update, accumulates(it, &operand, &stored)});
    return it->has_flag ? old : stored;
}
