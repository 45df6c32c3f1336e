/* Reading and writing through an address, which is a value whose `to` says what it reaches. */
#ifndef CORE_LANG_FLOW_ACCESS_H
#define CORE_LANG_FLOW_ACCESS_H

#include "lang/flow/state.h"

value access_read(flow *self, const value *address);

/* `is_update` says, for memory, that doing it twice would differ from doing it once. */
void access_write(flow *self, const value *address, value stored, bool is_update, const token *at);

/* Stands for an element of memory, until the next loop or barrier. */
fingerprint access_element_print(const flow *self, const value *address);

/* The part of a value that goes into one of the cells. */
value access_leaf(const flow *self, value whole, target to, uint32_t leaf);

/* Gives cells their first value, as a declaration or a call does. */
void access_initialise(flow *self, target cells, value first, const token *at);

/* Sets a cell, and notes the change for each of the dialect's loops that it is declared outside. */
void access_change(flow *self, uint32_t index, value to, const carry *how, bool is_benign);

#endif
