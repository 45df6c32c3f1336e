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
    LEVEL_SOMETIMES, /* it is carried whenever one plain `if` on the visit's data is false */
    LEVEL_CARRIED,   /* on the visits that the thread has made */
    LEVEL_UNKNOWN    /* it comes from the vendor's language */
} level;

/* What has been done to a carried value, as a set of bits. */
enum {
    WAY_ADD = 1 << OPERATION_ADD,
    WAY_MULTIPLY = 1 << OPERATION_MULTIPLY, /* in a visit */
    WAY_SCALE = 1 << OPERATION_LINEAR,      /* multiplied outside the visits, as a sum may be */
    WAY_SHIFT = 1 << OPERATION_SHIFT,
    WAY_OTHER = 1 << OPERATION_OTHER,
    WAY_OVERWRITE = 1 << 16, /* every visit replaces it */
    WAY_FORGET = 1 << 17,    /* some visit may replace it */

    /* These say more about one of the above. */
    WAY_RISE = 1 << 18, /* by a constant */
    WAY_FALL = 1 << 19,
    WAY_FLIP = 1 << 20, /* doing it twice would undo it */
    WAY_MIX = 1 << 21,  /* the other operand is another carried value */
    WAY_DETAILS = WAY_RISE | WAY_FALL | WAY_FLIP | WAY_MIX
};

/* Each input stands for a random number, and a value's fingerprint is its formula computed on those
 * numbers. So `n + 1 - 1` has the fingerprint of `n`, and different formulas have different ones.
 */
typedef uint64_t fingerprint;

/* How a value came to be carried. */
typedef struct carry {
    const symbol *variable;
    const node *loop;
    const token *changed;
    uint64_t elements; /* of an array: a bit for each constant subscript that is changed, or all */
    fingerprint own;   /* with is_own_only: the element's address, or 0 if there are several */
    uint32_t cell;
    unsigned updates;       /* the ways in which a visit changes it */
    bool is_finished : 1;   /* the loop has ended */
    bool is_first_only : 1; /* one visit alone changes it, which the first thread always makes */
    bool is_own_only : 1;   /* each visit changes only elements that its index picks */
    bool is_per_group : 1;  /* the threads of a group agree on it */
    bool is_sometimes : 1;  /* one plain `if` sets it afresh */
    bool starts_unset : 1;
    bool starts_at_one : 1;
} carry;

/* What a pointer or an lvalue reaches. */
typedef struct target {
    symbol *root;          /* a variable, a TN_SHARED array or a kernel's parameter; or unknown */
    uint32_t first, count; /* the cells, if it is a thread's own variable */
    int32_t element;       /* tells apart constant subscripts; -1 for any other */
    bool is_part;          /* a write leaves some of what the cells stand for as it was */
    bool is_split;         /* it is in a short array, which has a cell for each element */
} target;

typedef struct value {
    uint8_t level;
    uint8_t entries;     /* a bit for each open loop, if it is made of what a visit began with */
    bool is_input : 1;   /* made of arguments, memory or indices in a way that is not always zero */
    bool is_data : 1;    /* it depends on memory */
    bool is_vague : 1;   /* another fingerprint may stand for the same value */
    bool may_settle : 1; /* carried on, it may stop changing, as a clamped value does */
    bool is_partly : 1;  /* a struct, of which only some members are carried */
    bool is_struct : 1;  /* its members are in the cells of `to` */
    bool is_extreme : 1; /* the distortion is a minimum or a maximum of partial sums */
    unsigned ways;       /* what has been done to it since the visit began, or the loop ended */
    uint32_t totals;     /* a bit for each member of TN_REDUCE's total that it is made of */
    double number;
    fingerprint print;
    fingerprint lesser, greater; /* of a comparison: its operands, if it holds */
    fingerprint loaded[2];       /* the first and last elements that it is an arithmetic of */
    carry carry;
    target to;
    const token *origin;    /* where a variable was given it */
    const token *surplus;   /* where every thread put the same amount into a partial sum */
    const token *distorted; /* where something was done to a partial sum that no sum survives */
    const symbol *part;     /* that partial sum */
} value;

static inline value value_at(level which)
{
    return (value){.level = (uint8_t)which, .is_vague = true};
}

value value_constant(double number);

fingerprint fingerprint_mix(fingerprint a, fingerprint b);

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

/* Whether it is one thread's part of a sum, at most scaled. */
bool value_is_partial_sum(const value *it);

bool values_are_same_constant(const value *a, const value *b);

/* The variable whose address this is may change unseen from now on. */
void value_lose_target(value *it);

/* Converts a constant as a cast or an assignment does. */
value value_convert(value it, type to);

/* A value that is `a` or `b`, by a choice that depends on `choice`. */
value value_join(value a, value b, level choice);

/* OPERATION_MIN or OPERATION_MAX if that is what `test ? yes : no` is, else OPERATION_OTHER. */
operation value_selection(const value *test, const value *yes, const value *no);

/* The result of an operator or a function, which `at` tells from others. `is_replicated` says that
 * every thread runs this code, as outside TN_FOR and item loops. A function of one operand has an
 * unset `b`. Faults are put down to `site`. */
typedef struct step {
    operation does;
    const token *at, *site;
    bool is_replicated;
} step;

value value_combine(step how, value a, value b);

#endif
