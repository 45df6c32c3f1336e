/* The names that a kernel may use without declaring them: the C library's constants, types and
 * maths functions, and the dialect's own functions. An author's declaration hides any of them. */
#ifndef CORE_LANG_LIBRARY_BUILTIN_H
#define CORE_LANG_LIBRARY_BUILTIN_H

#include "lang/token/word.h"

typedef enum builtin_kind {
    BUILTIN_CONSTANT, /* `detail` is its value */
    BUILTIN_TYPE,     /* `detail` is a type that every backend has */
    BUILTIN_MATHS,    /* of <math.h>; `detail` is its signature */
    BUILTIN_ABS,
    BUILTIN_LONG_ABS,
    BUILTIN_MEMORY, /* memcpy and memset */

    /* The dialect's functions. */
    BUILTIN_GENERIC, /* gives the type that `detail` names, or else that its operands convert to */
    BUILTIN_REAL_PART, /* the same, but real for a complex operand */
    BUILTIN_FIXED,     /* `detail` is the name of its result's type */
    BUILTIN_SINCOS,
    BUILTIN_WIDE_LOAD,
    BUILTIN_WIDE_STORE,
    BUILTIN_UNROLL,    /* a hint, which stands before a loop */
    BUILTIN_OWNERSHIP, /* says that what its argument points to must not be carried */
    BUILTIN_ATOMIC,
    BUILTIN_ASSERT, /* what the macro tn_assert calls, with the condition and its spelling */
    BUILTIN_PRINT,
    BUILTIN_BARRIER,
    BUILTIN_GROUP_SIZE,
    /* `detail` has a letter for each argument. The first is a value of any type (v), a sum's term
     * (s), a real number (r) or a truth (t), in capitals if a scan replaces it. Then c is a
     * function that combines, i an item's number, and e an identity. */
    BUILTIN_COLLECTIVE,
    BUILTIN_REDUCE,
    BUILTIN_RESULT_SET
} builtin_kind;

/* What a function does with its operands, where the rules on reductions need to know. */
typedef enum operation {
    OPERATION_OTHER,
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_MIN,
    OPERATION_MAX,
    OPERATION_FMA,
    OPERATION_LINEAR, /* the function of a sum is the sum of the function */
    OPERATION_CLAMP,  /* doing it twice is the same as doing it once */
    OPERATION_MASK,   /* &, | and % */
    OPERATION_SHIFT,
    OPERATION_XOR,
    OPERATION_COMPARE /* and anything else that gives 0 or 1 */
} operation;

typedef struct builtin {
    const char *name;
    builtin_kind kind;
    operation operation;
    /* A signature has a letter for the result and one for each parameter: r for the floating type
     * that the arguments choose, i int, l long, d double, s a string, I int *, and R r *. */
    const char *detail;
    /* For a maths function that the vendors lack or disagree on: statements that compute it from
     * a, b and c. "@" stands for the floating type, "$" for the suffix that C gives its
     * functions of that type, and "~" for rint(a). */
    const char *body;
    /* Set for the names that <tenon/kernel/functions.h> defines. It has a letter for each argument:
     *   f  a float or a double              F  a pointer to the first argument's type
     *   w  an integer of 32 or 64 bits      r  any real number
     *   W  a pointer to a w in memory       N  a pointer to a w or an f in memory
     *   m  a pointer to reals in memory     p  a pointer to reals in a thread's own array
     * Memory is a buffer or a shared array. */
    const char *operands;
    unsigned width; /* how many elements a wide load or store moves */
} builtin;

/* Null for any other name. A maths function is also found with the suffix f or l. */
const builtin *builtin_of(word *name);

/* 'f', 'l' or '\0'. */
char builtin_suffix(const word *name);

/* The macros with arguments that a standard header such as "stdalign.h" defines, as source text.
 * Null if it is not one of the headers that Tenon stands in for. */
const char *builtin_header(const char *name);

#endif
