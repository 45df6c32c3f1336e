/* The expression of an #if. */
#ifndef CORE_PREPROCESSOR_EXPRESSION_H
#define CORE_PREPROCESSOR_EXPRESSION_H

#include "preprocessor/state.h"

/* Expands and evaluates the pieces after the directive's name. */
bool expression_is_true(preprocessor *self, const piece *first, place at);

#endif
