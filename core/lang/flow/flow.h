/* Refuses a kernel whose results provably depend on how a backend spreads its loops over threads.
 *
 * Each thread has its own copy of a kernel's variables. A variable that is declared outside one of
 * the dialect's loops and changed inside it therefore holds a value that depends on which visits
 * the thread has made: it is "carried". That is how a reduction works, and it is wrong wherever
 * else the value shows: in memory, in an address, in an extent, or in a result.
 *
 * The check runs each kernel on abstract values (value.h), following calls into helpers. Where it
 * cannot tell, it lets the kernel pass, and so it does from a goto that leads backwards. tests/flow
 * has kernels of each kind. */
#ifndef CORE_LANG_FLOW_FLOW_H
#define CORE_LANG_FLOW_FLOW_H

#include "lang/parser/tree.h"

/* The source must have passed placement_check. */
void flow_check(const unit *source);

#endif
