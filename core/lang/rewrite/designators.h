/* Designated initialisers, which C++17 lacks. */
#ifndef CORE_LANG_REWRITE_DESIGNATORS_H
#define CORE_LANG_REWRITE_DESIGNATORS_H

#include "lang/parser/tree.h"

/* Puts a list's items in order, with braces round each part and empty ones for what is left out.
 * Only a union's later members keep their designators. A list whose items cannot all be placed, or
 * that sets a part both whole and piecewise, is left for the compiler. */
void designators_remove(const unit *source, const node *list);

#endif
