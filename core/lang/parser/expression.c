/* Operators, by C's precedence. */
#include "lang/parser/grammar.h"

static node *read_unary(parser *self);

/* Begins a node whose first operand has been read, and takes its operator. */
static node *begin_after(parser *self, node_kind kind, node *left)
{
    node *it = node_begin(self, kind, left->first);
    it->left = left;
    it->at = parser_take(self);
    it->sign = it->at->code;
    return it;
}

node *read_arguments(parser *self)
{
    node *first = NULL;
    parser_expect(self, '(');
    for (node *last = NULL; !parser_sees(self, ')');) {
        if (last)
            parser_expect(self, ',');
        node *argument = read_assignment(self);
        *(last ? &last->next : &first) = argument;
        last = argument;
    }
    parser_take(self);
    return first;
}

static bool sees_step(const parser *self)
{
    return parser_sees(self, CODE_INCREMENT) || parser_sees(self, CODE_DECREMENT);
}

static node *read_postfixes(parser *self, node *left)
{
    for (node *it;; left = expression_end(self, it)) {
        if (parser_sees(self, '(')) {
            it = node_begin(self, NODE_CALL, left->first);
            it->left = left;
            it->at = left->at;
            left->is_callee = true;
            it->list = read_arguments(self);
        } else if (parser_sees(self, '[')) {
            it = begin_after(self, NODE_INDEX, left);
            it->right = read_expression(self);
            parser_expect(self, ']');
        } else if (parser_sees(self, '.') || parser_sees(self, CODE_ARROW)) {
            it = begin_after(self, NODE_MEMBER, left);
            it->at = parser_expect(self, CODE_NAME);
            it->at->is_member = true;
        } else if (sees_step(self)) {
            it = begin_after(self, NODE_ASSIGN, left);
            it->sign = it->sign == CODE_INCREMENT ? '+' : '-';
            it->has_flag = true;
        } else {
            return left;
        }
    }
}

static bool sees_type_in_parentheses(const parser *self)
{
    return parser_sees(self, '(') && begins_type_name(parser_after(self->next));
}

static node *read_cast_or_literal(parser *self)
{
    node *it = node_begin(self, NODE_CAST, parser_take(self));
    it->type = read_type_name(self);
    parser_expect(self, ')');
    if (!parser_sees(self, '{')) {
        it->left = read_unary(self);
        return expression_end(self, it);
    }
    it->kind = NODE_COMPOUND_LITERAL;
    it->left = read_initialiser(self, it->type, NULL);
    return read_postfixes(self, node_end(self, it));
}

static node *read_sizeof(parser *self)
{
    node *it = node_begin(self, NODE_SIZEOF, parser_take(self));
    type measured;
    if (sees_type_in_parentheses(self) && parser_after(self->next->partner)->code != '{') {
        parser_take(self);
        measured = read_type_name(self);
        parser_expect(self, ')');
    } else {
        it->left = read_unary(self);
        measured = it->left->type;
    }
    it->type = type_of_kind(TYPE_UNSIGNED_LONG);
    it->value = type_size(measured);
    it->is_constant = it->value > 0;
    return node_end(self, it);
}

static node *read_prefixed(parser *self)
{
    const bool is_step = sees_step(self);
    node *it = node_begin(self, is_step ? NODE_ASSIGN : NODE_UNARY, parser_take(self));
    it->sign = !is_step ? it->at->code : it->at->code == CODE_INCREMENT ? '+' : '-';
    it->left = read_unary(self);
    return expression_end(self, it);
}

static node *read_unary(parser *self)
{
    parser_descend(self);
    const unsigned first = self->next->code;
    const bool is_prefix = first == '+' || first == '-' || first == '~' || first == '!' ||
                           first == '*' || first == '&' || sees_step(self);
    node *read = is_prefix                                       ? read_prefixed(self)
                 : first == CODE_SIZEOF || first == CODE_ALIGNOF ? read_sizeof(self)
                 : sees_type_in_parentheses(self)                ? read_cast_or_literal(self)
                                                  : read_postfixes(self, read_primary(self));
    --self->in.depth;
    return read;
}

static node *read_binary(parser *self, int least_precedence)
{
    node *left = read_unary(self);
    while (code_precedence(self->next->code) >= least_precedence) {
        node *it = begin_after(self, NODE_BINARY, left);
        it->right = read_binary(self, code_precedence(it->sign) + 1);
        left = expression_end(self, it);
    }
    return left;
}

static node *read_choice(parser *self)
{
    node *condition = read_binary(self, 1);
    if (!parser_sees(self, '?'))
        return condition;
    parser_descend(self);
    node *it = begin_after(self, NODE_CHOICE, condition);
    it->condition = condition;
    it->left = read_expression(self);
    parser_expect(self, ':');
    it->right = read_choice(self);
    --self->in.depth;
    return expression_end(self, it);
}

node *read_assignment(parser *self)
{
    node *left = read_choice(self);
    if (!parser_sees(self, '=') && !parser_sees(self, CODE_COMPOUND_ASSIGNMENT))
        return left;
    parser_descend(self);
    node *it = begin_after(self, NODE_ASSIGN, left);
    const word *spelling = it->at->word;
    it->sign = word_of(self->space, (span){spelling->text, spelling->length - 1})->code;
    it->sign = spelling->length > 1 ? it->sign : 0;
    it->right = read_assignment(self);
    --self->in.depth;
    return expression_end(self, it);
}

node *read_expression(parser *self)
{
    node *left = read_assignment(self);
    while (parser_sees(self, ',')) {
        node *it = begin_after(self, NODE_BINARY, left);
        it->right = read_assignment(self);
        left = expression_end(self, it);
    }
    return left;
}
