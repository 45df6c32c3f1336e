/* What follows the specifiers: stars, a name, and the brackets of arrays and functions. */
#include "lang/parser/grammar.h"

void skip_attributes(parser *self)
{
    while (parser_accept(self, CODE_ATTRIBUTE)) {
        if (!parser_sees(self, '('))
            parser_give_up(self);
        parser_skip(self);
    }
}

static type read_pointers(parser *self, type base)
{
    while (parser_accept(self, '*')) {
        base = type_derive(self->space, TYPE_POINTER, base);
        for (skip_attributes(self);
             self->next->code >= CODE_CONST && self->next->code <= CODE_CONSTANT;
             skip_attributes(self)) {
            token *it = parser_take(self);
            base.is_const |= it->code == CODE_CONST;
            base.space = it->code == CODE_GLOBAL     ? SPACE_GLOBAL
                         : it->code == CODE_LOCAL    ? SPACE_LOCAL
                         : it->code == CODE_CONSTANT ? SPACE_CONSTANT
                                                     : base.space;
            if (it->code == CODE_RESTRICT)
                parser_note(self, NODE_RESTRICT, it)->type = base;
        }
    }
    return base;
}

static void read_parameter(parser *self, declarator *of)
{
    const specifiers given = read_specifiers(self);
    declarator one = read_declarator(self, given.type);
    if (one.type.kind == TYPE_VOID)
        return;
    if (one.type.kind == TYPE_ARRAY)
        one.type = type_of_value(one.type);
    symbol *made = one.name ? scope_declare(self, one.name, SYMBOL_VARIABLE, one.type)
                            : WORKSPACE_NEW(self->space, symbol);
    made->type = one.type;
    made->is_parameter = true;
    of->parameters =
        workspace_grow(self->space, of->parameters, of->parameter_count, sizeof *of->parameters);
    of->parameters[of->parameter_count++] = made;
}

void read_parameters(parser *self, declarator *of)
{
    parser_expect(self, '(');
    scope_open(self);
    while (!parser_sees(self, ')')) {
        if (parser_sees(self, CODE_ELLIPSIS))
            parser_exclude(self, EXCLUDED_VARIADIC, parser_take(self));
        else
            read_parameter(self, of);
        if (!parser_accept(self, ','))
            break;
    }
    scope_close(self);
    parser_expect(self, ')');
}

/* 0 if it is not known. */
static uint32_t read_extent(parser *self)
{
    token *open = parser_take(self);
    while (parser_sees(self, CODE_STATIC) ||
           (self->next->code >= CODE_CONST && self->next->code <= CODE_RESTRICT))
        parser_take(self);
    node *extent = parser_sees(self, ']') ? NULL : read_assignment(self);
    if (extent && extent->varies) {
        /* The note keeps the extent, since a TN_SHARED array may have such a one. */
        node *note = parser_note(self, NODE_EXCLUDED, open);
        note->sign = EXCLUDED_VARIABLE_LENGTH;
        note->left = extent;
    }
    parser_expect(self, ']');
    return extent && extent->is_constant && extent->value == (int32_t)extent->value
               ? (uint32_t)extent->value
               : 0;
}

/* The first bracket is the outermost type. The parameters of a first parenthesis go to `of`. */
static type read_suffixes(parser *self, type base, declarator *of)
{
    const bool is_array = parser_sees(self, '[');
    if (!is_array && !parser_sees(self, '('))
        return base;
    parser_descend(self);
    const uint32_t length = is_array ? read_extent(self) : 0;
    if (!is_array)
        read_parameters(self, of);
    type derived = type_derive(self->space, is_array ? TYPE_ARRAY : TYPE_FUNCTION,
                               read_suffixes(self, base, &(declarator){0}));
    derived.length = length;
    --self->in.depth;
    return derived;
}

/* In `(*p)[3]`, what follows the parentheses applies first, so it is read first. */
static declarator read_nested(parser *self, type base)
{
    token *open = self->next;
    declarator outer = {0};
    self->next = parser_after(open->partner);
    self->previous = open->partner;
    outer.type = read_suffixes(self, base, &outer);
    token *const next = self->next, *const previous = self->previous;
    self->next = parser_after(open);
    declarator inner = read_declarator(self, outer.type);
    parser_expect(self, ')');
    self->next = next;
    self->previous = previous;
    if (!inner.parameters) {
        inner.parameters = outer.parameters;
        inner.parameter_count = outer.parameter_count;
    }
    return inner;
}

declarator read_declarator(parser *self, type base)
{
    parser_descend(self);
    declarator found = {0};
    skip_attributes(self);
    base = read_pointers(self, base);
    token *inside = parser_after(self->next);
    if (parser_sees(self, '(') && (inside->code == '*' || inside->code == '(' ||
                                   (inside->code == CODE_NAME && !begins_declaration(inside)))) {
        found = read_nested(self, base);
    } else {
        found.name = parser_sees(self, CODE_NAME) ? parser_take(self) : NULL;
        found.type = read_suffixes(self, base, &found);
    }
    skip_attributes(self);
    --self->in.depth;
    return found;
}

type read_type_name(parser *self)
{
    const declarator found = read_declarator(self, read_specifiers(self).type);
    if (found.name)
        parser_give_up(self);
    return found.type;
}
