/* Declarations, the definitions of functions, and the dialect's TN_KERNEL and TN_STRUCT. */
#include "lang/parser/grammar.h"

static void add_definition(parser *self, symbol *it, size_t first_node)
{
    unit *all = self->unit;
    all->definitions = workspace_grow(self->space, all->definitions, all->definition_count,
                                      sizeof *all->definitions);
    all->definitions[all->definition_count++] = it;
    it->first_node = first_node;
    it->end_node = all->node_count;
    for (size_t i = first_node; i < all->node_count; ++i)
        all->nodes[i]->function = it;
}

static void read_body(parser *self, symbol *function, const declarator *head, size_t first_node)
{
    const parser_context outer = self->in;
    if (outer.function)
        parser_give_up(self);
    self->in.function = function;
    scope_open(self);
    for (size_t i = 0; i < head->parameter_count; ++i) {
        symbol *given = head->parameters[i];
        if (!given->at)
            continue;
        head->parameters[i] = scope_declare(self, given->at, SYMBOL_VARIABLE, given->type);
        head->parameters[i]->is_parameter = true;
    }
    self->in.declaration = NULL;
    function->parameters = head->parameters;
    function->parameter_count = head->parameter_count;
    function->declaration = outer.declaration;
    function->body = read_block(self);
    function->is_defined = true;
    scope_close(self);
    self->in = outer;
    add_definition(self, function, first_node);
}

/* A function or a variable of the file may be declared several times, and stays one symbol. */
static symbol *declare(parser *self, const specifiers *given, const declarator *one)
{
    const bool is_function = one->type.kind == TYPE_FUNCTION;
    const symbol_kind kind = given->is_typedef  ? SYMBOL_TYPE
                             : given->is_kernel ? SYMBOL_KERNEL
                             : is_function      ? SYMBOL_FUNCTION
                                                : SYMBOL_VARIABLE;
    const bool is_lasting = self->in.scope == 0 || given->is_static || given->is_extern;
    symbol *it = one->name->word->symbol;
    const bool is_again = it && it->kind == kind && it->scope == 0 && kind != SYMBOL_TYPE &&
                          (self->in.scope == 0 || is_function || given->is_extern);
    if (is_again && !(it->is_defined && parser_sees(self, '{')))
        one->name->symbol = it;
    else
        it = scope_declare(self, one->name, kind, one->type);
    /* Two bodies are overloads, which only a vendor's language has. */
    if (is_again && it->hidden && it->hidden->is_defined)
        self->unit->has_unread = it->is_vendors = true;
    it->is_shared = given->is_shared;
    it->is_static = kind == SYMBOL_VARIABLE && is_lasting && !given->is_shared;
    it->is_extern |= given->is_extern;
    it->is_helper |= given->is_helper;
    it->is_vendors |= given->is_vendors;
    if (kind == SYMBOL_VARIABLE && !given->is_vendors && (it->is_shared || it->is_static))
        it->type = type_qualify(self->space, one->type, false,
                                it->is_shared ? SPACE_LOCAL : SPACE_CONSTANT);
    if (is_function && !it->is_defined) {
        it->parameters = one->parameters;
        it->parameter_count = one->parameter_count;
    }
    return it;
}

static void read_value(parser *self, node *declared, bool is_deduced)
{
    symbol *it = declared->symbol;
    const bool was_in_table = self->in.in_table;
    self->in.in_table = it->is_static;
    const node *value = declared->left = read_initialiser(self, it->type, it->name);
    self->in.in_table = was_in_table;
    if (is_deduced)
        it->type = type_qualify(self->space, type_of_value(value->type), it->type.is_const, 0);
    it->is_defined = true;
    it->declaration = self->in.declaration;
    it->is_fixed = type_element(it->type).is_const && !value->varies;
    it->has_value = it->is_fixed && value->is_constant && type_is_integer(it->type) &&
                    (it->type.kind == value->type.kind ||
                     (value->value >= 0 && value->value <= INT32_MAX && it->type.kind >= TYPE_INT));
    it->value = value->value;
}

static void read_declarators(parser *self, node *declaration)
{
    size_t first_node = self->unit->node_count;
    const specifiers given = read_specifiers(self);
    for (node **end = &declaration->list; !parser_sees(self, ';'); end = &(*end)->next) {
        node *declared = *end = node_begin(self, NODE_DECLARATOR, self->next);
        const declarator one = read_declarator(self, given.type);
        if (!one.name)
            parser_give_up(self);
        declared->at = one.name;
        declared->symbol = declare(self, &given, &one);
        if (parser_accept(self, '='))
            read_value(self, declared, given.is_deduced);
        node_end(self, declared);
        if (one.type.kind == TYPE_FUNCTION && parser_sees(self, '{')) {
            read_body(self, declared->symbol, &one, first_node);
            return;
        }
        const bool is_variable = declared->symbol->kind == SYMBOL_VARIABLE;
        if (self->in.scope == 0 && is_variable && (declared->left || !declared->symbol->end_node))
            add_definition(self, declared->symbol, first_node);
        first_node = self->unit->node_count;
        if (!parser_accept(self, ','))
            break;
    }
    parser_expect(self, ';');
}

static void read_kernel(parser *self, node *declaration)
{
    const size_t first_node = self->unit->node_count;
    parser_expect(self, '(');
    if (!token_is_identifier(self->next))
        parser_give_up(self);
    /* The name is only part of the entry's, so it is in no scope, and no rewrite may touch it. */
    token *name = parser_take(self);
    name->code = CODE_STRAY;
    symbol *kernel = declaration->symbol = WORKSPACE_NEW(self->space, symbol);
    *kernel = (symbol){.name = name->word, .at = name, .kind = SYMBOL_KERNEL};
    parser_expect(self, ',');
    declarator head = {0};
    self->in.in_signature = true;
    read_parameters(self, &head);
    self->in.in_signature = false;
    parser_expect(self, ')');
    read_body(self, kernel, &head, first_node);
}

static void read_dialect_struct(parser *self)
{
    parser_expect(self, '(');
    token *name = parser_expect(self, CODE_NAME);
    const type made = {.kind = TYPE_RECORD, .record = WORKSPACE_NEW(self->space, record)};
    scope_declare(self, name, SYMBOL_TAG, made);
    parser_expect(self, ',');
    parser_expect(self, '(');
    self->in.in_signature = true;
    read_members(self, made.record);
    self->in.in_signature = false;
    parser_expect(self, ')');
    parser_expect(self, ')');
    scope_declare(self, name, SYMBOL_TYPE, made);
    parser_expect(self, ';');
}

/* Such as __attribute__((fallthrough)); */
static bool is_lone_attribute(token *it)
{
    return it->code == CODE_ATTRIBUTE && parser_after(it)->code == '(' &&
           parser_after(parser_after(it)->partner)->code == ';';
}

node *read_declaration(parser *self)
{
    node *declaration = node_begin(self, NODE_DECLARATION, self->next);
    declaration->value = (int64_t)self->unit->node_count;
    node *const outer = self->in.declaration;
    self->in.declaration = outer ? outer : declaration;
    if (parser_accept(self, CODE_KERNEL)) {
        read_kernel(self, declaration);
    } else if (parser_accept(self, CODE_TN_STRUCT)) {
        read_dialect_struct(self);
    } else if (parser_accept(self, CODE_STATIC_ASSERT)) {
        read_arguments(self);
        parser_expect(self, ';');
    } else if (is_lone_attribute(self->next)) {
        skip_attributes(self);
        parser_expect(self, ';');
    } else if (!parser_accept(self, ';')) {
        read_declarators(self, declaration);
    }
    self->in.declaration = outer;
    return node_end(self, declaration);
}
