/* Statements, among them the dialect's loops and TN_REDUCE. */
#include "lang/parser/grammar.h"

#include <string.h>

static node *read_statement(parser *self);

static node *read_condition(parser *self)
{
    parser_expect(self, '(');
    node *condition = read_expression(self);
    parser_expect(self, ')');
    return condition;
}

/* A chain of "else if" may be of any length, so it is read without recursion. */
static node *read_if(parser *self)
{
    node *first = NULL;
    for (node **end = &first;; end = &(*end)->right) {
        node *it = *end = node_begin(self, NODE_IF, parser_take(self));
        it->condition = read_condition(self);
        it->left = read_statement(self);
        const bool has_else = parser_accept(self, CODE_ELSE);
        const bool goes_on = has_else && parser_sees(self, CODE_IF);
        if (has_else && !goes_on)
            it->right = read_statement(self);
        node_end(self, it);
        if (!goes_on) {
            first->last = it->last;
            return first;
        }
    }
}

static void read_loop_body(parser *self, node *loop)
{
    const bool could_break = self->in.can_break;
    self->in.can_break = loop->kind != NODE_PARALLEL;
    loop->body = read_statement(self);
    self->in.can_break = could_break;
    for (const node *it = loop->body->kind == NODE_BLOCK ? loop->body->list : NULL; it;
         it = it->next) {
        for (const node *one = it->kind == NODE_DECLARATION ? it->list : NULL; one; one = one->next)
            loop->has_flag |= one->symbol->hidden && one->symbol->hidden->scope == self->in.scope;
    }
}

static node *read_loop(parser *self)
{
    node *loop = node_begin(self, NODE_LOOP, self->next);
    loop->sign = parser_take(self)->code;
    scope_open(self);
    if (loop->sign == CODE_WHILE) {
        loop->condition = read_condition(self);
    } else if (loop->sign == CODE_FOR) {
        parser_expect(self, '(');
        if (begins_declaration(self->next) || parser_sees(self, ';')) {
            loop->left = read_declaration(self);
            loop->left->is_nested = true;
        } else {
            loop->left = read_expression(self);
            parser_expect(self, ';');
        }
        loop->condition = parser_sees(self, ';') ? NULL : read_expression(self);
        parser_expect(self, ';');
        loop->right = parser_sees(self, ')') ? NULL : read_expression(self);
        parser_expect(self, ')');
    }
    read_loop_body(self, loop);
    if (loop->sign == CODE_DO) {
        parser_expect(self, CODE_WHILE);
        loop->condition = read_condition(self);
        parser_expect(self, ';');
    }
    scope_close(self);
    return node_end(self, loop);
}

static bool sees_loop(const parser *self)
{
    return self->next->code >= CODE_WHILE && self->next->code <= CODE_FOR;
}

static bool sees_unroll_hint(const parser *self)
{
    word *name = self->next->word;
    return parser_sees(self, CODE_NAME) && !name->symbol && builtin_of(name) &&
           name->builtin->kind == BUILTIN_UNROLL;
}

/* The hint becomes the loop's first token. Its own node is a name, whose `list` has the count. */
static node *read_hinted_loop(parser *self)
{
    node *hint = read_primary(self);
    if (parser_sees(self, '('))
        hint->list = read_arguments(self);
    if (!sees_loop(self))
        workspace_fail(self->space, token_location(hint->at),
                       "%s stands right before one of C's loops: for, while or do\n"
                       "  each backend unrolls the dialect's own loops as suits it",
                       hint->builtin->name);
    node *loop = read_loop(self);
    loop->first = hint->first;
    return loop;
}

/* The extents are read before the indices come into scope. */
static node *read_parallel(parser *self)
{
    node *loop = node_begin(self, NODE_PARALLEL, parser_take(self));
    const char *name = loop->at->word->text;
    const int rank = strstr(name, "_3D") ? 3 : strstr(name, "_2D") ? 2 : 1;
    loop->sign = loop->at->code;
    parser_expect(self, '(');
    node **index = &loop->left, **extent = &loop->list;
    for (int i = 0; i < rank; ++i, index = &(*index)->next) {
        *index = node_begin(self, NODE_DECLARATOR, parser_expect(self, CODE_NAME));
        parser_expect(self, ',');
    }
    for (int i = 0; i < rank; ++i, extent = &(*extent)->next) {
        *extent = read_assignment(self);
        parser_expect(self, i + 1 < rank ? ',' : ')');
    }
    scope_open(self);
    for (node *it = loop->left; it; it = it->next) {
        it->symbol = scope_declare(self, it->at, SYMBOL_VARIABLE, type_of_kind(TYPE_LONG));
        it->symbol->is_index = true;
        it->symbol->declaration = loop;
    }
    self->in.inside = loop;
    read_loop_body(self, loop);
    self->in.inside = loop->inside;
    scope_close(self);
    return node_end(self, loop);
}

static node *read_reduce(parser *self)
{
    node *it = node_begin(self, NODE_REDUCE, parser_take(self));
    it->list = read_arguments(self);
    node *combine = it->list && it->list->next ? it->list->next->next : NULL;
    if (!combine || combine->next)
        parser_give_up(self);
    combine->is_callee = true;
    self->in.inside = it;
    it->body = read_statement(self);
    self->in.inside = it->inside;
    return node_end(self, it);
}

static node *read_jump(parser *self)
{
    node *jump = node_begin(self, NODE_JUMP, parser_take(self));
    jump->sign = jump->at->code;
    jump->has_flag = self->in.can_break;
    if (jump->sign == CODE_GOTO) {
        token *name = parser_expect(self, CODE_NAME);
        name->is_member = true;
        jump->value = (int64_t)self->unit->node_count;
        if (!name->word->label || name->word->label->function != self->in.function)
            name->word->label = jump;
    } else if (jump->sign == CODE_RETURN && !parser_sees(self, ';')) {
        jump->left = read_expression(self);
        if (self->in.function->type.kind == TYPE_FUNCTION)
            note_conversion(self, jump->left, *self->in.function->type.target, NULL);
    }
    parser_expect(self, ';');
    return node_end(self, jump);
}

static bool sees_label(const parser *self)
{
    return parser_sees(self, CODE_CASE) || parser_sees(self, CODE_DEFAULT) ||
           (parser_sees(self, CODE_NAME) && parser_after(self->next)->code == ':');
}

static node *read_label(parser *self)
{
    node *label = node_begin(self, NODE_LABEL, parser_take(self));
    label->sign = label->at->code;
    label->value = (int64_t)self->unit->node_count;
    label->has_flag = true;
    if (label->sign == CODE_CASE) {
        label->left = read_assignment(self);
        if (parser_accept(self, CODE_ELLIPSIS)) {
            read_assignment(self);
            label->left = NULL;
        }
    } else if (label->sign == CODE_NAME) {
        label->at->is_member = self->in.function->has_label = true;
        const node *jump = label->at->word->label;
        label->has_flag = jump && jump->kind == NODE_JUMP && jump->function == self->in.function;
        label->first_jump = label->has_flag ? jump->value : 0;
        label->at->word->label = label;
    }
    parser_expect(self, ':');
    return node_end(self, label);
}

/* Labels outside a block get one of their own, which has no braces. */
static node *read_labelled(parser *self)
{
    node *block = node_begin(self, NODE_BLOCK, self->next);
    node **end = &block->list;
    for (; sees_label(self); end = &(*end)->next)
        *end = read_label(self);
    *end = read_statement(self);
    return node_end(self, block);
}

static node *read_any_statement(parser *self)
{
    const unsigned first = self->next->code;
    if (first == '{')
        return read_block(self);
    if (first == CODE_IF)
        return read_if(self);
    if (sees_loop(self))
        return read_loop(self);
    if (first >= CODE_BREAK && first <= CODE_GOTO)
        return read_jump(self);
    if (first >= CODE_TN_FOR && first <= CODE_TN_ITEMS)
        return read_parallel(self);
    if (first == CODE_TN_REDUCE)
        return read_reduce(self);
    if (sees_label(self))
        return read_labelled(self);
    if (sees_unroll_hint(self))
        return read_hinted_loop(self);
    if (first == CODE_SWITCH) {
        node *it = node_begin(self, NODE_SWITCH, parser_take(self));
        it->condition = read_condition(self);
        read_loop_body(self, it);
        return node_end(self, it);
    }
    if (first == ';' || first == CODE_STATIC_ASSERT || begins_declaration(self->next))
        return read_declaration(self);
    node *expression = read_expression(self);
    parser_expect(self, ';');
    return expression;
}

static node *read_statement(parser *self)
{
    if (++self->in.statement_depth > PARSER_MAX_STATEMENT_DEPTH)
        workspace_fail(self->space, token_location(self->next),
                       "statements nest deeper than the limit of %d", PARSER_MAX_STATEMENT_DEPTH);
    parser_descend(self);
    node *read = parser_attempt(self, read_any_statement);
    --self->in.depth;
    --self->in.statement_depth;
    return read;
}

node *read_block(parser *self)
{
    node *block = node_begin(self, NODE_BLOCK, parser_expect(self, '{'));
    const parser_context outer = self->in;
    self->in.declaration = NULL;
    self->in.record_depth = 0;
    scope_open(self);
    for (node **end = &block->list; !parser_sees(self, '}'); end = &(*end)->next)
        *end = sees_label(self) ? parser_attempt(self, read_label) : read_statement(self);
    scope_close(self);
    self->in = outer;
    parser_take(self);
    return node_end(self, block);
}
