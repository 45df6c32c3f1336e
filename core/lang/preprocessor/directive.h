/* Reading lines, and following the directives among them. */
#ifndef CORE_LANG_PREPROCESSOR_DIRECTIVE_H
#define CORE_LANG_PREPROCESSOR_DIRECTIVE_H

#include "lang/preprocessor/state.h"

/* The tokens of the next line of code, or null at the end of the source. A #pragma comes as the
 * operator _Pragma, so that it keeps its place among a macro's arguments. */
token *directive_next_line(preprocessor *self);

/* Follows a pragma that is the preprocessor's own. False for any other. */
bool directive_follow_pragma(preprocessor *self, const token *first);

#endif
