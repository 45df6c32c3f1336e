/* Finds what each kernel requires of a launch's arguments: what it declares with TN_REQUIRE, and
 * the elements of its buffers that it is certain to reach.
 *
 *     declare.c      TN_REQUIRE
 *     infer.c        follows the code that always runs, and notes each access
 *     needs.c        keeps the furthest of those accesses
 *     control.c      which variables change, and which statements may be left early
 *     symbolic.c     the value of an expression, in terms of the arguments
 *     polynomial.c   the algebra of those values */
#ifndef CORE_LANG_EXTENTS_EXTENTS_H
#define CORE_LANG_EXTENTS_EXTENTS_H

#include "lang/parser/tree.h"

/* Appends the lines of lang/signature/requirement.h, or refuses a TN_REQUIRE. It follows
 * calls_analyse, and comes before any rewrite. */
void extents_find(const unit *source, text *lines);

#endif
