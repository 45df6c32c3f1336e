/* The dialect's rules on where its loops, barriers, reductions and shared arrays may stand. It
 * knows them by the marks of tenon/dialect/nesting.h, and follows calls of helpers. */
#ifndef CORE_LANG_ENTRY_PLACEMENT_H
#define CORE_LANG_ENTRY_PLACEMENT_H

#include "lang/entry/lexeme.h"

/* `barrier` is how the dialect spells tn_barrier(), and is not empty. */
tenon_status placement_check(lexemes source, lexemes barrier, bool is_native);

#endif
