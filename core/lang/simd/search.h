/* Questions about a piece of the parse tree. */
#ifndef CORE_LANG_SIMD_SEARCH_H
#define CORE_LANG_SIMD_SEARCH_H

#include "lang/parser/tree.h"

typedef enum finding {
    SEARCH_ON,   /* into this node's parts */
    SEARCH_PAST, /* its parts are of no interest */
    SEARCH_FOUND
} finding;

/* `holder` is the node that `it` is a part of, or null at the top. */
typedef finding search_test(const node *it, const node *holder, const void *context);

/* Whether the test finds a node in the tree. A tree that is too deep to search counts as a find, so
 * tests look for what forbids a rewrite. */
bool search_tree(const node *top, search_test *test, const void *context);

/* Whether a token from `first` to `last` names the variable. */
bool search_tokens(const token *first, const token *last, const symbol *variable);

/* The variable of which this is the whole, a member or an element. Null if a pointer leads there.
 */
symbol *variable_under(const node *lvalue);

/* The variable that this node makes a pointer into, by & or as an array that is not indexed. */
symbol *variable_pointed_at(const node *it, const node *holder);

/* Whether each thread has a copy of it that can change. */
bool variable_is_mutable(const symbol *it);

/* A statement's last token. The node of an expression ends before its semicolon. */
token *statement_end(const node *statement);

/* The statement's text, to repeat in an inner scope, where what it declares may go unused. */
const char *statement_copy(const unit *source, const node *statement);

/* Whether a call of the library or the dialect only computes a value from its arguments. */
bool is_arithmetic(const node *call);

bool is_visit_loop(const node *it);

#endif
