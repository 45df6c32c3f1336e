/* C++ lets no goto or switch jump past a declaration that has a value, and C does. */
#ifndef CORE_LANG_REWRITE_JUMPS_H
#define CORE_LANG_REWRITE_JUMPS_H

#include "lang/parser/tree.h"

/* The declarations that a jump to one of this block's labels passes get braces, which end their
 * scope before the label. One that is still used after it is split from its values instead. */
void jumps_allow(const unit *source, const node *block);

#endif
