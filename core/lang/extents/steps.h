/* The two steps of extents_find for one kernel. Each appends its lines. */
#ifndef CORE_LANG_EXTENTS_STEPS_H
#define CORE_LANG_EXTENTS_STEPS_H

#include "lang/extents/symbolic.h"

/* Also takes each TN_REQUIRE that it reads out of the source. */
void read_declared(evaluator *self, text *lines);

/* Refuses any TN_REQUIRE or tn_count that is left. */
void refuse_misplaced(const unit *source);

void infer_needs(evaluator *self, text *lines);

#endif
