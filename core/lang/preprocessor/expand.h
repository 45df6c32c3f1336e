/* Replacing macros in a stream of tokens. */
#ifndef CORE_LANG_PREPROCESSOR_EXPAND_H
#define CORE_LANG_PREPROCESSOR_EXPAND_H

#include "lang/preprocessor/state.h"

typedef struct expansion {
    token *pending;
    /* The next line of text, or null at the end. If null itself, there is only what is pending. */
    token *(*refill)(preprocessor *self);
    bool is_condition; /* the name after "defined" is then left as it is */
    bool owes_blank;   /* from something that expanded to nothing */
} expansion;

/* The next token that no macro replaces, or null at the end. */
token *expand_next(preprocessor *self, expansion *from);

/* A new list, with all macros replaced. */
token *expand_list(preprocessor *self, const token *first, bool is_condition);

#endif
