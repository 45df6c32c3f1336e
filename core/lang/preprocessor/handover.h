/* The directives that the front end's output keeps for the vendor's preprocessor.
 *
 * The output has the author's macros expanded, but it still includes <tenon/kernel.h> and any
 * header that only the vendor can find. Each such #include starts a block of directives: the
 * author's macros as they stand at that point, since the header may test them; the #include; and
 * the checks of the guesses that are made from there on. Everything up to <tenon/kernel.h> is one
 * block at the top, so that all code comes after the dialect. */
#ifndef CORE_LANG_PREPROCESSOR_HANDOVER_H
#define CORE_LANG_PREPROCESSOR_HANDOVER_H

#include "lang/preprocessor/state.h"

typedef struct handover {
    token *block; /* the latest, in the output */
    text *lines;  /* its text so far */
    text *probe;  /* the earlier blocks' */
    word **changed;
    size_t changed_count, include_count;
    bool has_dialect, has_vendor_header;
    bool has_include_next; /* which means something only in the file that holds it */
    text
        *library; /* includes of the C library, for a source that wants more of it than Tenon has */
} handover;

void handover_begin(preprocessor *self, const token *start);

/* The source has defined or undefined this name. */
void handover_note_change(preprocessor *self, word *name);

/* `directive` is one or more whole lines. */
void handover_include(preprocessor *self, const token *at, const char *directive);

/* Decides a condition whose names the source does not define. `guess` is the likeliest answer. */
bool handover_ask(preprocessor *self, const token *at, const char *condition, bool guess);

/* Keeps the vendor from taking this name for a macro in the latest block's code. */
void handover_undefine(preprocessor *self, word *name);

/* Completes the latest block. After a failure, it leaves in `probe` a source that has every guess
 * checked and holds no code. */
void handover_end(preprocessor *self);

#endif
