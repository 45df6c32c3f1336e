/* What the parts of the preprocessor share. All memory belongs to the state, and a fault jumps out
 * to preprocess(), so that no part has a failure to pass on or anything to undo. */
#ifndef CORE_LANG_PREPROCESSOR_STATE_H
#define CORE_LANG_PREPROCESSOR_STATE_H

#include "base/text.h"
#include "lang/signature/token.h"

#include <tenon/tenon.h>

#include <setjmp.h>

enum {
    MACRO_BUCKETS = 1024,
    PREPROCESSOR_MAX_DEPTH = 200, /* of includes, conditions, macro arguments and expressions */
    PREPROCESSOR_MAX_BYTES = 1 << 30
};

typedef enum piece_kind {
    PIECE_NAME,
    PIECE_NUMBER,
    PIECE_LITERAL,
    PIECE_OTHER,
    PIECE_EMPTY /* stands for an empty argument beside ## */
} piece_kind;

typedef struct place {
    span file; /* a string literal */
    uint32_t line;
} place;

/* A preprocessing token, in a list. */
typedef struct piece {
    struct piece *next;
    span spelling;
    place at;
    uint8_t kind;
    bool spaced;        /* a blank precedes it */
    bool painted;       /* it names a macro inside that macro's own expansion, so it stays */
    struct macro *ends; /* if set, it is no token but the end of this macro's expansion */
} piece;

typedef struct chain {
    piece *first, *last;
} chain;

typedef struct macro {
    struct macro *next; /* in its bucket */
    span name;
    piece *parameters, *body;
    size_t parameter_count;
    bool is_function, is_variadic, is_active;
} macro;

typedef struct preprocessor {
    jmp_buf escape;
    tenon_status status;
    struct arena_block *blocks;
    size_t allocated_bytes, depth;
    text scratch;

    const tenon_header *headers;
    size_t header_count;
    bool *read_once;             /* of each header */
    struct input *input;         /* the innermost */
    struct condition *condition; /* likewise */
    macro *macros[MACRO_BUCKETS];
    unsigned counter;

    text *output;
    place written; /* of the output's last line */
    const piece *previous;
} preprocessor;

/* The memory is zeroed. */
void *state_allocate(preprocessor *self, size_t bytes);

/* Moves the scratch text to memory that lasts, with a zero byte after it. */
span state_keep_scratch(preprocessor *self);

_Noreturn void state_fail(preprocessor *self, place at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Bounds recursion. The caller lowers `depth` again. */
void state_descend(preprocessor *self, place at);

void state_release(preprocessor *self);

#endif
