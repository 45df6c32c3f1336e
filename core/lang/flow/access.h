/* Reading and writing through an address, which is a value whose `to` says what it reaches. */
#ifndef CORE_LANG_FLOW_ACCESS_H
#define CORE_LANG_FLOW_ACCESS_H

#include "lang/flow/state.h"

/* `lvalue` is the expression that is read. */
value access_read(flow *self, const value *address, const node *lvalue);

/* How a write changes what was there. */
typedef struct write_kind {
    const token *at;
    unsigned update; /* an operation on the old value, or UPDATE_OVERWRITE */
    bool is_update;  /* for memory: doing it twice would differ from doing it once */
} write_kind;

void access_write(flow *self, const value *address, value stored, write_kind how);

/* Gives cells their first value, as a declaration or a call does. */
void access_initialise(flow *self, target cells, value first, const token *at);

/* Sets a cell, and notes the change for each of the dialect's loops that it is declared outside. */
void access_change(flow *self, uint32_t index, value to, const carry *how, bool is_benign);

#endif
