/* What the parts of the parser share: the place in the tokens, the scopes, and the making of nodes.
 * Each function named read_... begins at the next token and moves past what it reads. */
#ifndef CORE_LANG_PARSER_STATE_H
#define CORE_LANG_PARSER_STATE_H

#include "lang/parser/parser.h"

/* What is restored when a statement turns out to be unreadable. */
typedef struct parser_context {
    symbol *function;  /* whose body is being read */
    node *declaration; /* the outermost that is being read, within the current statement */
    node *inside;      /* as in a node */
    unsigned scope, depth, statement_depth, record_depth;
    bool can_break;    /* a loop or switch of C's stands within `inside` */
    bool in_signature; /* the parameters of a kernel, or the members of a TN_STRUCT */
    bool in_table;     /* the initialiser of a variable that lasts */
    jmp_buf *give_up;
} parser_context;

typedef struct parser {
    workspace *space;
    unit *unit;
    token *next, *previous;
    symbol *latest; /* the declarations that are in scope, innermost first */
    bool has_fp64;
    parser_context in;
} parser;

/* ---- Tokens ---- */

/* The token after this one, apart from pragmas and directives. At the end, the end again. */
token *parser_after(token *it);

token *parser_take(parser *self);
bool parser_accept(parser *self, unsigned wanted);
token *parser_expect(parser *self, unsigned wanted);

static inline bool parser_sees(const parser *self, unsigned wanted)
{
    return self->next->code == wanted;
}

/* Moves past a token, or a bracket with all that it holds, and ties the names in it to symbols. */
void parser_skip(parser *self);

/* The current statement or declaration is not C as the parser knows it. */
_Noreturn void parser_give_up(parser *self);

/* Reads with `read`, or else skips to the statement's end and gives a NODE_UNREAD. */
node *parser_attempt(parser *self, node *(*read)(parser *));

/* Bounds recursion. The caller lowers `in.depth` again. */
void parser_descend(parser *self);

/* ---- Nodes ---- */

node *node_begin(parser *self, node_kind kind, token *first);

/* The node ends with the token that was last read. It joins unit.nodes. */
node *node_end(parser *self, node *it);

node *parser_note(parser *self, node_kind kind, token *at);
void parser_exclude(parser *self, exclusion what, token *at);

/* ---- Scopes ---- */

symbol *scope_declare(parser *self, token *name, symbol_kind kind, type of);

static inline void scope_open(parser *self)
{
    ++self->in.scope;
}

void scope_close(parser *self);

/* Ties a name to its declaration, if it has one, and gives that. */
symbol *scope_resolve(parser *self, token *name);

#endif
