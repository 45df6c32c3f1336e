/* The table of macros, and the replacement list of one use. */
#ifndef CORE_LANG_PREPROCESSOR_MACRO_H
#define CORE_LANG_PREPROCESSOR_MACRO_H

#include "lang/preprocessor/state.h"

typedef struct macro_argument {
    chain raw;
    piece *expanded;
    bool is_expanded;
} macro_argument;

/* These take the pieces after the directive's name. */
void macro_define(preprocessor *self, piece *name, place at);
void macro_undefine(preprocessor *self, const piece *name, place at);

/* Null if `name` is no macro's. */
macro *macro_find(preprocessor *self, const piece *name);

/* The body with the arguments in it, and # and ## applied, in the place of `use`. */
chain macro_substitute(preprocessor *self, const macro *it, macro_argument *arguments,
                       const piece *use);

#endif
