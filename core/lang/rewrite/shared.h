/* Puts the arrays that lang/extents/shared.h has chosen in dynamic shared memory. The kernel gets a
 * hidden parameter for each, in which the core passes its bytes. The declaration becomes a typedef,
 * and each use of the name a cast of the array's address, so a jump may still pass it.
 *
 * With a grid the arrays lie one after another, the constant ones first. Without, each is allocated
 * on the stack, unless the dialect defines both of these:
 *
 *   TN_SIZED_ROOM_(name, bytes)      a statement at the top of the kernel
 *   TN_SIZED_ARRAY_(name, pointer)   one where the array is declared; `pointer` is the type that it
 *                                    decays to. One of the two declares `name` as its address. */
#ifndef CORE_LANG_REWRITE_SHARED_H
#define CORE_LANG_REWRITE_SHARED_H

#include "lang/rewrite/rewrite.h"

/* What a kernel with a grid calls its dynamic shared memory. */
#define SHARED_MEMORY "tn_dynamic_shared"

/* It comes just before rewrite_messages, whose hidden parameter then precedes these. */
void rewrite_shared(const rewriting *work);

#endif
