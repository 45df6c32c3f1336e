/* Turning tokens into text that keeps their files, lines and columns, so that the vendor's compiler
 * and a debugger point at what the author wrote. */
#ifndef CORE_LANG_TOKEN_WRITER_H
#define CORE_LANG_TOKEN_WRITER_H

#include "lang/token/token.h"

/* Appends the list, with #line directives. If `has_macros`, the text will be preprocessed again,
 * and no directive is put between parentheses, which could hold a macro's arguments. */
void tokens_write(workspace *space, text *to, const token *first, bool has_macros);

#endif
