/* Replacing macros in a stream of pieces. */
#ifndef CORE_LANG_PREPROCESSOR_EXPAND_H
#define CORE_LANG_PREPROCESSOR_EXPAND_H

#include "lang/preprocessor/state.h"

typedef struct expansion {
    piece *pending;
    /* The next line of text, or null at the end. If null itself, there is only what is pending. */
    piece *(*refill)(preprocessor *self);
    bool is_condition; /* "defined" is then an operator */
    bool owes_blank;   /* from something that expanded to nothing */
} expansion;

/* The next piece that no macro replaces, or null at the end. */
piece *expand_next(preprocessor *self, expansion *from);

/* A new list, with all macros replaced. */
piece *expand_list(preprocessor *self, const piece *first, bool is_condition);

/* Whether `name` is a macro's, counting those such as __LINE__. */
bool expand_is_defined(preprocessor *self, const piece *name);

#endif
