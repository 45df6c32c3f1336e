/* The expression of an #if. */
#ifndef CORE_LANG_PREPROCESSOR_EXPRESSION_H
#define CORE_LANG_PREPROCESSOR_EXPRESSION_H

#include "lang/preprocessor/state.h"

/* Evaluates tokens whose macros have been expanded. A name that is left counts as 0. */
bool expression_is_true(workspace *space, const token *first, location at);

#endif
