/* Defining macros, and the replacement list of one use. */
#ifndef CORE_LANG_PREPROCESSOR_MACRO_H
#define CORE_LANG_PREPROCESSOR_MACRO_H

#include "lang/preprocessor/state.h"

typedef struct macro_argument {
    token_list raw;
    token *expanded;
    bool is_expanded;
} macro_argument;

/* `name` and the tokens after it are what follows #define. */
macro *macro_read(preprocessor *self, token *name);

/* Null if `name` is no macro's, or that of one which is not to be expanded here. */
macro *macro_find(const preprocessor *self, const token *name);

/* The body with the arguments in it, and # and ## applied, in the place of `use`. */
token_list macro_substitute(preprocessor *self, const macro *it, macro_argument *arguments,
                            const token *use);

#endif
