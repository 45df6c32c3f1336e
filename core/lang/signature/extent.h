/* The extent of an array member: integer literals, parentheses and + - * / % << >>. */
#ifndef CORE_LANG_SIGNATURE_EXTENT_H
#define CORE_LANG_SIGNATURE_EXTENT_H

#include "lang/token/scan.h"

#include <stdint.h>

/* False unless the whole span is such an expression with a positive value. So that the value is
 * C's whatever the literals' types, every step must fit an int, and only + - * take negatives. */
bool extent_evaluate(span expression, uint32_t *extent);

#endif
