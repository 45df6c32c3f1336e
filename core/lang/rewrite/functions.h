/* What the functions and hints of <tenon/kernel/functions.h> need of the front end. */
#ifndef CORE_LANG_REWRITE_FUNCTIONS_H
#define CORE_LANG_REWRITE_FUNCTIONS_H

#include "lang/rewrite/rewrite.h"

/* Has kernel.h include that header if the source uses any of it. It adds to the directives at the
 * top of the source, which must be complete. */
void rewrite_functions(const rewriting *work);

#endif
