/* The expression of an #if. */
#ifndef CORE_LANG_PREPROCESSOR_EXPRESSION_H
#define CORE_LANG_PREPROCESSOR_EXPRESSION_H

#include "lang/preprocessor/state.h"

/* Expands and evaluates the pieces after the directive's name. */
bool expression_is_true(preprocessor *self, const piece *first, place at);

#endif
