/* What the flow check knows of one value, and how such knowledge combines. */
#ifndef CORE_LANG_FLOW_VALUE_H
#define CORE_LANG_FLOW_VALUE_H

#include "lang/parser/tree.h"

/* What a value depends on. */
typedef enum level {
    LEVEL_UNSET,
    LEVEL_CONSTANT,  /* on nothing: it is `number` */
    LEVEL_UNIFORM,   /* on the launch */
    LEVEL_GROUP,     /* on the group's index */
    LEVEL_VISIT,     /* on the index of TN_FOR or TN_ITEMS */
    LEVEL_MAYBE,     /* it may be carried, or that may have cancelled out */
    LEVEL_SOMETIMES, /* it is carried whenever one plain `if` on the visit is false */
    LEVEL_CARRIED,   /* on the visits that the thread has made */
    LEVEL_UNKNOWN    /* it comes from the vendor's language */
} level;

/* A way of changing a variable is an `operation`, or this. */
enum {
    UPDATE_OVERWRITE = OPERATION_LINEAR + 1
};

/* How a value came to be carried. */
typedef struct carry {
    const symbol *variable;
    const node *loop;
    const token *changed;
    uint64_t elements; /* of an array: a bit for each constant subscript that is changed, or all */
    unsigned updates;  /* a bit for each way in which it is changed */
    bool is_finished : 1;   /* the loop has ended */
    bool is_first_only : 1; /* one visit alone changes it, which the first thread always makes */
    bool is_own_only : 1;   /* each visit changes only the element at its own index */
    bool is_per_group : 1;  /* the threads of a group agree on it */
    bool is_running : 1;    /* it is plainly a count or a total so far */
    bool is_sometimes : 1;  /* one plain `if` sets it afresh */
    bool starts_unset : 1;
} carry;

/* What a pointer or an lvalue reaches. */
typedef struct target {
    symbol *root;          /* a variable, a TN_SHARED array or a kernel's parameter; or unknown */
    uint32_t first, count; /* the cells, if it is a thread's own variable */
    int32_t element;       /* tells apart constant subscripts; -1 for any other */
    bool is_part;          /* a write leaves some of what the cells stand for as it was */
    bool is_own;           /* a subscript is the visit's index itself */
} target;

typedef struct value {
    uint8_t level;
    bool is_input;  /* made of arguments, memory or indices in a way that is not always zero */
    bool is_exact;  /* the carried variable itself, with nothing done to it */
    bool is_partly; /* a struct, of which only some members are carried */
    bool is_struct; /* its members are in the cells of `to` */
    double number;
    carry carry;
    target to;
    const token *origin;    /* where a variable was given it */
    const token *surplus;   /* where every thread put the same amount into a partial sum */
    const token *distorted; /* where something was done to a partial sum that no sum survives */
    const node *loaded;     /* the element of memory that it was computed from */
} value;

static inline value value_at(level which)
{
    return (value){.level = (uint8_t)which};
}

static inline value value_constant(double number)
{
    return (value){.level = LEVEL_CONSTANT, .number = number};
}

static inline bool value_may_be_carried(const value *it)
{
    return it->level >= LEVEL_MAYBE && it->level <= LEVEL_CARRIED;
}

static inline bool value_is_zero(const value *it)
{
    return it->level == LEVEL_CONSTANT && it->number == 0;
}

/* Whether it is other than zero, at least for most launches. */
bool value_is_nonzero(const value *it);

bool values_are_same_constant(const value *a, const value *b);

/* The variable whose address this is may change unseen from now on. */
void value_lose_target(value *it);

/* A value that is `a` or `b`, by a choice that depends on `choice`. */
value value_join(value a, value b, level choice);

/* The result of an operator or a function. `is_replicated` says that every thread runs this code,
 * as outside TN_FOR and item loops. A function of one operand has an unset `b`. */
value value_combine(operation does, value a, value b, const token *at, bool is_replicated);

#endif
