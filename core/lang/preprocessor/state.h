/* What the parts of the preprocessor share. */
#ifndef CORE_LANG_PREPROCESSOR_STATE_H
#define CORE_LANG_PREPROCESSOR_STATE_H

#include "lang/preprocessor/preprocessor.h"

enum {
    PREPROCESSOR_MAX_DEPTH = 200, /* of includes, of macro arguments, and within a condition */
    PREPROCESSOR_MAX_INCLUSIONS = 1 << 16,
    PREPROCESSOR_MAX_TEXT_BYTES = 1 << 28 /* a file counts each time that it is included */
};

typedef struct macro {
    const word *name;
    const char *definition; /* what follows #define */
    token *body;
    token *body_without_extras; /* if it differs by __VA_OPT__ */
    size_t parameter_count;
    bool is_function, is_variadic;
    bool is_active;   /* its replacement is being read */
    bool is_dialects; /* it is left for the vendor's preprocessor to expand */
    bool is_specific; /* as for a token */
} macro;

typedef struct preprocessor {
    workspace *space;
    const preprocessing *job;
    token_list output;

    struct input *input;         /* the innermost file that is being read */
    struct condition *condition; /* the innermost #if */
    struct saved_macro *saved;   /* by #pragma push_macro */
    size_t depth, inclusions, text_bytes;
    unsigned counter;

    struct handover *handover; /* null if no vendor's preprocessor follows */
    bool is_guessing;          /* the dialect's macros are expanded too */
} preprocessor;

#endif
