/* The operations of vec.h that have a fixed number of operands. */
#ifndef VEC_OPERATION_H
#define VEC_OPERATION_H

#include "call.h"

/* The operands, by their names in vec.h. Code relies on the order: vectors first, and buffers up to
 * INDICES. */
typedef enum vec_slot {
    NO_SLOT,
    W,
    X,
    Y,
    Z,
    INDICES,
    ALPHA,
    BETA,
    GAMMA,
    KIND,
    RESULT,
    REAL_RESULT,
    INDEX,
    INTO,
    SLOT_COUNT
} vec_slot;

/* Does an operation whose operands, indexed by slot, have been checked. `variant` tells apart the
 * operations that share the function. */
typedef tenon_status vec_action(const vec_call *call, const tenon_arg *operand, int variant);

typedef struct vec_operation {
    const char *name;
    vec_slot slots[6]; /* in the order of vec.h; the first is a vector */
    vec_action *action;
    int variant;
    bool writes_first;
} vec_operation;

/* Null if this version of the plugin has no such operation. */
const vec_operation *operation_find(uint32_t number);

/* Checks the operands, and does the operation. */
tenon_status operation_run(vec_call *call, const vec_operation *operation,
                           const tenon_arg *operands, size_t count);

#endif
