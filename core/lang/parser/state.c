#include "lang/parser/state.h"

/* ---- Tokens ---- */

token *parser_after(token *it)
{
    while (it->next) {
        it = it->next;
        if (it->code == CODE_PRAGMA) {
            while (it->code != CODE_PRAGMA_END)
                it = it->next;
        } else if (it->code != CODE_DIRECTIVES && it->code != CODE_IGNORED) {
            break;
        }
    }
    return it;
}

static void resolve_unparsed(parser *self, token *it)
{
    if (it->code != CODE_NAME)
        return;
    const token *before = it->previous;
    it->is_member = token_has(before, '.') || token_has(before, CODE_ARROW);
    it->symbol = NULL;
    if (token_has(before, CODE_STRUCT) || token_has(before, CODE_UNION) ||
        token_has(before, CODE_ENUM))
        it->symbol = it->word->tag;
    else if (!it->is_member && it->word->symbol)
        scope_resolve(self, it);
}

token *parser_take(parser *self)
{
    token *it = self->next;
    self->previous = it;
    self->next = parser_after(it);
    /* A pragma may name variables and constants. */
    for (token *between = it->next; between && between != self->next; between = between->next) {
        if (!token_has(between->previous, CODE_PRAGMA) && self->in.function)
            resolve_unparsed(self, between);
    }
    return it;
}

bool parser_accept(parser *self, unsigned wanted)
{
    return parser_sees(self, wanted) && parser_take(self);
}

token *parser_expect(parser *self, unsigned wanted)
{
    if (!parser_sees(self, wanted))
        parser_give_up(self);
    return parser_take(self);
}

void parser_skip(parser *self)
{
    const bool opens = parser_sees(self, '(') || parser_sees(self, '[') || parser_sees(self, '{');
    for (const token *last = opens ? self->next->partner : self->next; self->previous != last;)
        resolve_unparsed(self, parser_take(self));
}

void parser_give_up(parser *self)
{
    longjmp(*self->in.give_up, 1);
}

void parser_descend(parser *self)
{
    if (++self->in.depth > PARSER_MAX_DEPTH)
        workspace_fail(self->space, token_location(self->next),
                       "this nests deeper than the limit of %d", PARSER_MAX_DEPTH);
}

/* ---- Scopes ---- */

static symbol **binding_of(const symbol *it)
{
    return it->kind == SYMBOL_TAG ? &it->name->tag : &it->name->symbol;
}

symbol *scope_declare(parser *self, token *name, symbol_kind kind, type of)
{
    symbol *made = WORKSPACE_NEW(self->space, symbol);
    *made = (symbol){.name = name->word,
                     .at = name,
                     .kind = kind,
                     .type = of,
                     .declaration = self->in.declaration,
                     .function = self->in.function,
                     .scope = self->in.scope,
                     .earlier = self->latest};
    made->hidden = *binding_of(made);
    name->symbol = self->latest = *binding_of(made) = made;
    name->word->is_declared |= kind != SYMBOL_TAG;
    name->word->is_declared_in_file |= self->in.scope == 0;
    return made;
}

static void forget_latest(parser *self)
{
    *binding_of(self->latest) = self->latest->hidden;
    self->latest = self->latest->earlier;
}

void scope_close(parser *self)
{
    while (self->latest && self->latest->scope == self->in.scope)
        forget_latest(self);
    --self->in.scope;
}

symbol *scope_resolve(parser *self, token *name)
{
    name->symbol = name->word->symbol;
    if (name->symbol)
        name->symbol->last_use = self->unit->node_count;
    else if (!builtin_of(name->word) && !word_is_among(name->word, "tn_* TN_* __*"))
        self->unit->has_foreign_name = true;
    return name->symbol;
}

/* ---- Nodes ---- */

node *node_begin(parser *self, node_kind kind, token *first)
{
    node *made = WORKSPACE_NEW(self->space, node);
    *made = (node){.kind = (uint8_t)kind,
                   .is_in_table = self->in.in_table,
                   .first = first,
                   .at = first,
                   .function = self->in.function,
                   .inside = self->in.inside};
    return made;
}

static void take_from_part(node *whole, const node *part)
{
    if (!part)
        return;
    if (part->height >= whole->height && part->height < UINT16_MAX)
        whole->height = part->height + 1;
    whole->height = part->height == UINT16_MAX ? UINT16_MAX : whole->height;
    whole->varies |= part->varies && whole->kind != NODE_SIZEOF;
}

node *node_end(parser *self, node *it)
{
    unit *all = self->unit;
    it->last = self->previous;
    if (it->kind <= NODE_OPAQUE) {
        take_from_part(it, it->left);
        take_from_part(it, it->right);
        take_from_part(it, it->condition);
        for (const node *each = it->list; each; each = each->next)
            take_from_part(it, each);
    }
    all->nodes = workspace_grow(self->space, all->nodes, all->node_count, sizeof *all->nodes);
    return all->nodes[all->node_count++] = it;
}

node *parser_note(parser *self, node_kind kind, token *at)
{
    return node_end(self, node_begin(self, kind, at));
}

void parser_exclude(parser *self, exclusion what, token *at)
{
    parser_note(self, NODE_EXCLUDED, at)->sign = (uint8_t)what;
}

/* ---- Recovering ---- */

/* It ends at a semicolon, or with braces that are a body and not a type's or an initialiser's. */
static void skip_statement(parser *self)
{
    bool has_body = token_is(self->next, "namespace");
    do {
        const bool is_last = parser_sees(self, ';') || (has_body && parser_sees(self, '{'));
        has_body |= parser_sees(self, '(') || parser_sees(self, CODE_ELSE);
        has_body &= !parser_sees(self, '=');
        parser_skip(self);
        if (is_last)
            return;
    } while (!parser_sees(self, '}') && !parser_sees(self, CODE_END));
}

node *parser_attempt(parser *self, node *(*read)(parser *))
{
    const parser before = *self;
    const size_t node_count = self->unit->node_count;
    const size_t definition_count = self->unit->definition_count;
    jmp_buf give_up;
    self->in.give_up = &give_up;
    self->space->latest = token_location(self->next);
    if (!setjmp(give_up)) {
        node *done = read(self);
        self->in.give_up = before.in.give_up;
        return done;
    }
    while (self->latest != before.latest)
        forget_latest(self);
    *self = before;
    self->unit->node_count = node_count;
    self->unit->definition_count = definition_count;
    /* A statement cannot be missing, so the one round this place is unreadable too. */
    if (self->in.give_up && (parser_sees(self, '}') || parser_sees(self, CODE_END)))
        parser_give_up(self);
    *(self->in.function ? &self->in.function->has_unread : &self->unit->has_unread) = true;
    self->unit->has_foreign_name = true;
    node *unread = node_begin(self, NODE_UNREAD, self->next);
    skip_statement(self);
    return node_end(self, unread);
}
