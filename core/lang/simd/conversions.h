/* gcc vectorises a branch only if it may assume that arithmetic never traps. From version 12 it
 * then takes (double)(int)x for trunc(x), which gives -0 where C gives 0. So the dialect allows it
 * that assumption only in a source whose conversions to integers are all hidden from it. */
#ifndef CORE_LANG_SIMD_CONVERSIONS_H
#define CORE_LANG_SIMD_CONVERSIONS_H

#include "lang/parser/tree.h"

/* Wraps them in TN_TRUNCATED_, and defines TN_HIDES_CONVERSIONS if none can have been missed. It
 * follows the other rewrites, and comes before simd_rewrite. */
void conversions_hide(const unit *source);

#endif
