/* The value of an expression in terms of a launch's arguments, where that is certain. */
#ifndef CORE_LANG_EXTENTS_SYMBOLIC_H
#define CORE_LANG_EXTENTS_SYMBOLIC_H

#include "lang/extents/polynomial.h"
#include "lang/parser/tree.h"

typedef enum symbolic_kind {
    SYMBOLIC_UNKNOWN,
    SYMBOLIC_INTEGER, /* `number` */
    SYMBOLIC_POINTER, /* to element `number` of the buffer parameter `name` */
    SYMBOLIC_PART     /* the struct argument, or the struct or array in one, that `name` spells */
} symbolic_kind;

typedef struct symbolic {
    symbolic_kind kind;
    const word *name;
    polynomial number;
} symbolic;

typedef struct binding {
    const symbol *variable;
    symbolic value;
} binding;

enum {
    SYMBOLIC_MAX_BINDINGS = 512,
    SYMBOLIC_MAX_DEPTH = 64,
    SYMBOLIC_BYTES_A_NODE = 4 /* text that is made counts against the budget too */
};

/* The evaluation of one kernel. */
typedef struct evaluator {
    workspace *space;
    const symbol *kernel;
    /* In a TN_REQUIRE: the arithmetic is that of whole numbers, whatever the types. Elsewhere it is
     * C's, and anything that C lets wrap is unknown. */
    bool is_declaring;
    bool is_at_top;    /* nothing can have changed a parameter yet */
    binding *bindings; /* a stack of SYMBOLIC_MAX_BINDINGS */
    size_t binding_count;
    int64_t budget; /* of nodes; once it is spent, all is unknown */
    int depth;
    const node *obstacle; /* the first expression that was unknown */
} evaluator;

symbolic symbolic_of(evaluator *self, const node *expression);

/* The same, after a conversion as by assignment. */
symbolic symbolic_converted(evaluator *self, const node *expression, type to);

/* Where `x[i]`, `*x` or `x->member` finds its element. */
symbolic symbolic_address(evaluator *self, const node *access);

/* Gives a variable its value, until `binding_count` is set back. */
void symbolic_bind(evaluator *self, const symbol *variable, const symbolic *value);

/* Binds the variable of a declarator, unless it changes later. */
void symbolic_declare(evaluator *self, const node *declarator);

/* Binds the parameters of a helper to the arguments of its call. False if it cannot be followed. */
bool symbolic_enter(evaluator *self, const node *call);

#endif
