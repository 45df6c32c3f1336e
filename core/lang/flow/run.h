/* Running expressions, calls, statements and loops on abstract values. They call each other. */
#ifndef CORE_LANG_FLOW_RUN_H
#define CORE_LANG_FLOW_RUN_H

#include "lang/flow/access.h"

/* ---- evaluate.c ---- */

value evaluate(flow *self, const node *expression);
value evaluate_address(flow *self, const node *lvalue);

/* `base + amount`, where `base` is a pointer and `sum` the expression. */
value move_pointer(flow *self, const value *base, const node *sum, const value *amount);

/* What an operator does, for flow_combine. */
operation operation_of_sign(unsigned sign);

/* ---- assignment.c ---- */

value run_assignment(flow *self, const node *it);

/* Runs a declaration's initialiser into the variable's cells. */
void evaluate_into(flow *self, target cells, type of, const node *initialiser, const token *at);

/* ---- call.c ---- */

value run_call(flow *self, const node *call);

/* Runs a helper's body, or a kernel's, in the current state. Gives what it returns. */
value run_function(flow *self, const symbol *function, const value *arguments, const token *call);

/* ---- reduction.c ---- */

void run_reduction(flow *self, const node *reduction);

/* ---- execute.c ---- */

/* Gives the value of the last expression that a block holds. */
value execute(flow *self, const node *statement);

/* Runs a loop's body once. `continue` leads to its end. */
void execute_body(flow *self, const node *body);

/* ---- jump.c ---- */

void execute_jump(flow *self, const node *jump);
void execute_label(flow *self, const node *label);

/* A statement or an expression in the vendor's language. */
void execute_unread(flow *self, const node *unread);

/* ---- parallel.c ---- */

void run_parallel(flow *self, const node *loop);

#endif
