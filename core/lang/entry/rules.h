/* The rules of the dialect that one backend's compiler would let a source break. */
#ifndef CORE_LANG_ENTRY_RULES_H
#define CORE_LANG_ENTRY_RULES_H

#include "lang/signature/token.h"

#include <tenon/tenon.h>

/* A broken rule is TENON_ERROR_COMPILE, as "file:line: error: ...". Text that does not include
 * tenon/dialect/nesting.h passes, as does text whose brackets do not pair, of which the compiler
 * gives a better account. */
tenon_status rules_check(span preprocessed);

#endif
