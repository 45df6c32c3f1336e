/* The parts of the grammar, which call each other as C's do. */
#ifndef CORE_LANG_PARSER_GRAMMAR_H
#define CORE_LANG_PARSER_GRAMMAR_H

#include "lang/parser/state.h"

/* ---- specifiers.c ---- */

typedef struct specifiers {
    type type;
    bool is_typedef, is_static, is_extern, is_shared, is_helper, is_kernel, is_vendors;
    bool is_deduced; /* __auto_type */
} specifiers;

/* Whether a declaration, or the name of a type after a parenthesis, begins with this token. */
bool begins_declaration(token *it);
bool begins_type_name(token *it);

specifiers read_specifiers(parser *self);

/* Up to a closing brace or parenthesis, which is left. */
void read_members(parser *self, record *of);

/* The type that a word such as "tn_c64" or "float" names. */
type type_named(parser *self, const char *name);

/* ---- declarator.c ---- */

typedef struct declarator {
    token *name; /* null if it is abstract */
    type type;
    symbol **parameters; /* if the name is a function's */
    size_t parameter_count;
} declarator;

declarator read_declarator(parser *self, type base);
type read_type_name(parser *self);

/* From the opening parenthesis. The parameters are out of scope afterwards. */
void read_parameters(parser *self, declarator *of);

void skip_attributes(parser *self);

/* ---- declaration.c ---- */

/* Also a function's definition, TN_KERNEL, TN_STRUCT and a static assertion. */
node *read_declaration(parser *self);

/* ---- initialiser.c ---- */

/* `receiver` names what it initialises, or is null. */
node *read_initialiser(parser *self, type of, const word *receiver);

/* ---- statement.c ---- */

node *read_block(parser *self);

/* ---- expression.c ---- */

node *read_expression(parser *self);
node *read_assignment(parser *self);

/* A parenthesised list of expressions. */
node *read_arguments(parser *self);

/* ---- primary.c ---- */

node *read_primary(parser *self);

/* ---- typing.c ---- */

/* Ends an expression's node, and works out its type and any constant value. */
node *expression_end(parser *self, node *it);

/* Notes that the value is converted as if by assignment. */
void note_conversion(parser *self, node *value, type to, const word *receiver);

#endif
