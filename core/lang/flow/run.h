/* Running expressions, calls, statements and loops on abstract values. They call each other. */
#ifndef CORE_LANG_FLOW_RUN_H
#define CORE_LANG_FLOW_RUN_H

#include "lang/flow/access.h"

/* ---- evaluate.c ---- */

value evaluate(flow *self, const node *expression);
value evaluate_address(flow *self, const node *lvalue);

/* Runs a declaration's initialiser into the variable's cells. */
void evaluate_into(flow *self, target cells, const node *initialiser, const token *at);

/* ---- assignment.c ---- */

value run_assignment(flow *self, const node *assignment);

/* What an operator does, for value_combine. */
operation operation_of_sign(unsigned sign);

/* ---- call.c ---- */

value run_call(flow *self, const node *call);
void run_reduction(flow *self, const node *reduction);

/* ---- execute.c ---- */

/* Gives the value of the last expression that a block holds. */
value execute(flow *self, const node *statement);

/* Runs a loop's body once. `continue` leads to its end. */
void execute_body(flow *self, const node *body);

/* ---- parallel.c ---- */

void run_parallel(flow *self, const node *loop);

#endif
