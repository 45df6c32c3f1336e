/* The rules of the kernel language that can be told from one node and its surroundings. Each fails
 * the workspace at the first broken rule. lang/flow has those that follow values. */
#ifndef CORE_LANG_RULES_RULES_H
#define CORE_LANG_RULES_RULES_H

#include "lang/parser/tree.h"

/* Sets what each function reaches, and whether a kernel reaches it. The checks need that. */
void calls_analyse(unit *source);

/* Where loops, barriers, reductions, shared arrays and jumps may stand. A native kernel may find
 * its own group, without TN_GROUPS. */
void placement_check(const unit *source, bool is_native);

/* A pointer has the address space of what it is given. Tenon 1.0 refused the plainest cases. The
 * others are errors only if the compiler `has_spaces`, and otherwise warnings, since they work. */
void spaces_check(const unit *source, bool has_spaces, bool only_plainest);

/* The parts of C that some backend lacks. */
void exclusions_check(const unit *source);

/* The arguments of the functions and hints of <tenon/kernel/functions.h>. */
void operands_check(const unit *source);

/* Whether it is tn_atomic_min or tn_atomic_max of integers, which kernel.h has without that header.
 */
bool operands_are_of_integer_extreme(const node *call);

#endif
