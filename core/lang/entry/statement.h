/* The shape of preprocessed C: its functions, and where a statement ends. Faulty C gives some
 * answer within the bounds, since the compiler will have the last word on it. */
#ifndef CORE_LANG_ENTRY_STATEMENT_H
#define CORE_LANG_ENTRY_STATEMENT_H

#include "lang/entry/lexeme.h"

typedef struct function {
    lexeme *name; /* its parameters' parenthesis follows */
    lexemes body; /* between its braces */
} function;

/* Finds the next definition at file scope, and moves `rest` past it. */
bool function_next(lexemes *rest, function *found);

/* What stands between the bracket `open` and its partner, which is then at the result's `end`. */
lexemes bracket_contents(lexeme *open);

/* The bracket that `inside` stands directly within, or itself if there is none. */
lexeme *bracket_round(lexeme *inside);

/* Takes the next item of a list, and moves past its comma. */
lexemes list_take(lexemes *rest);

/* Moves past directives and labels, to where the first statement of `rest` really begins. */
void statement_skip_labels(lexemes *rest);

/* Takes all up to and including the next semicolon that stands in no further bracket. */
lexemes statement_take_simple(lexemes *rest);

#endif
