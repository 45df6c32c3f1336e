/* C string literals, as preprocessors write them and compilers and assemblers read them. */
#ifndef CORE_LANG_TOKEN_LITERAL_H
#define CORE_LANG_TOKEN_LITERAL_H

#include "base/text.h"
#include "lang/token/scan.h"

/* If `rest` starts with a quotation mark, appends the literal's value and moves past it. */
bool literal_read(span *rest, text *value);

/* Appends a literal with this value. */
void literal_add(text *to, span value);

#endif
