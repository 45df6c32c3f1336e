/* The rewrites that make a checked source mean to the vendor's compiler what it means in C. They
 * run in the order of this file. */
#ifndef CORE_LANG_REWRITE_REWRITE_H
#define CORE_LANG_REWRITE_REWRITE_H

#include "lang/parser/tree.h"

typedef enum language {
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_OPENCL_C
} language;

typedef struct rewriting {
    const unit *source;
    language language;
    bool has_fp64;
    bool has_grid;              /* the items of a group are threads of their own */
    const char *reserved_names; /* by the dialect, with blanks between them */
    text *support;              /* what the rewritten code needs, to stand after the dialect */
} rewriting;

/* Renames what the compiler reserves and C does not, and spells out the standard headers' names. */
void rewrite_names(const rewriting *work);

/* Turns tn_assert and tn_printf into code, and gives what reaches them a hidden parameter. */
void rewrite_messages(const rewriting *work);

/* Maths functions choose by their arguments' types, and exist on every backend. */
void rewrite_library_calls(const rewriting *work);

/* What C++ forbids or reads otherwise. It does nothing for another language. */
void rewrite_for_cxx(const rewriting *work);

/* What the dialect's macros cannot do alone, and the small differences of C and OpenCL C. */
void rewrite_dialect(const rewriting *work);

/* Whether a grid's compiler can be trusted with restrict on such a pointer. */
bool may_be_restrict(const rewriting *work, type pointer, bool has_barrier);

/* The function that a declaration in the file declares, or null. */
symbol *declared_function(const node *it);

/* Whether a function cannot be inlined if its declaration holds this token. */
bool token_forbids_inlining(const token *it);

typedef struct inlining {
    bool has_one_frame; /* every helper is inlined */
    bool has_withdrawn; /* a helper has lost its TN_FN, with which it would not compile */
} inlining;

/* For a dialect that checks bounds: has all helpers inlined that can be, and no others. */
inlining rewrite_inlining(const unit *source);

/* For the same: announces private arrays, and subscripts of pointers. */
void rewrite_array_checks(const rewriting *work, bool announces_in_helpers);

#endif
