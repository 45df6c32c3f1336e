/* Strings from outside, made safe to stand between double quotes in JSON. */
#ifndef CORE_BASE_QUOTE_H
#define CORE_BASE_QUOTE_H

#include <stddef.h>

/* Escapes quotes, backslashes and control characters, and replaces bytes that are not UTF-8. What
 * does not fit in `size` bytes, at least 16, is cut between characters and marked with dots. */
void quote_string(char *to, size_t size, const char *string);

#endif
