/* The rules of the dialect that one backend's compiler would let a source break. */
#ifndef CORE_GENERATOR_RULES_H
#define CORE_GENERATOR_RULES_H

#include "signature/token.h"

#include <tenon/tenon.h>

/* A broken rule is TENON_ERROR_COMPILE, as "file:line: error: ...". Text that does not include
 * tenon/dialect/nesting.h passes, as does text whose brackets do not pair, of which the compiler
 * gives a better account. */
tenon_status rules_check(span preprocessed);

#endif
