/* The places where a value shows, and what is refused there. Each does nothing unless the check is
 * in the pass that gives verdicts. */
#ifndef CORE_LANG_FLOW_VERDICT_H
#define CORE_LANG_FLOW_VERDICT_H

#include "lang/flow/state.h"

/* The line at which the function that declares `variable` does what happens at `at`. */
const token *verdict_site(const flow *self, const symbol *variable, const token *at);

/* The value shows at `at`, so it must not be carried. */
void verdict_use(flow *self, const value *it, const token *at);

/* The same for what all the threads of a group must agree on: an extent, or whether a loop, a
 * barrier or a reduction runs at all. */
void verdict_agreed(flow *self, const value *it, const token *at);

/* The index of one of the dialect's loops is assigned. */
void verdict_index(flow *self, const symbol *index, const token *at);

/* Memory is written. `is_update` says that doing so twice would differ from doing it once. */
void verdict_store(flow *self, const value *address, const value *stored, bool is_update,
                   const token *at);

void verdict_atomic(flow *self, operation does, const value *address, const value *operand,
                    const token *at);

/* A reduction into the result is reached. */
void verdict_reduce(flow *self, const value *result, const token *at);

/* It folds every thread's `part` by this operation. */
void verdict_part(flow *self, operation does, const value *part, const token *at);

/* tn_result_set or tn_result_raise. */
void verdict_deliver(flow *self, const value *delivered, const token *at);

#endif
