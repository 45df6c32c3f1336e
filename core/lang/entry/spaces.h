/* The dialect's rule that a pointer says where it points, for compilers with one address space.
 *
 * It has no types to go by, so it judges only what is plain: a helper's argument or a pointer's
 * initialiser of the form `name`, `name + ...`, `&name` or `&name[...]`. All else passes. */
#ifndef CORE_LANG_ENTRY_SPACES_H
#define CORE_LANG_ENTRY_SPACES_H

#include "lang/entry/lexeme.h"

tenon_status spaces_check(lexemes source);

#endif
