/* The front end, which every kernel source passes through, as a plugin and at run time. It turns
 * the source into one that means the same to the vendor's compiler as it does in C, or refuses it:
 *
 *     preprocess -> parse -> check the rules -> check the flow of values -> find extents -> rewrite
 *     -> add variants, or shape loops for vectors
 *
 * A native source, and one that defines LANGUAGE_SWITCH, are checked by the rules of Tenon 1.0 and
 * then compiled as they were written. So is whatever the front end cannot read at all. */
#ifndef CORE_LANG_FRONT_FRONT_END_H
#define CORE_LANG_FRONT_FRONT_END_H

#include "lang/entry/entries.h"
#include "lang/preprocessor/preprocessor.h"

/* The compile cache's key holds this. Raise it when the same source would give other code. */
#define FRONT_END_VERSION "front end 9"

typedef struct front_end {
    header source;
    header_finder headers;
    const char *given_macros; /* directives for the macros on the vendor's command line, or null */
    const entry_style *style;
    text *warnings;
    text *requirements; /* gets the lines of lang/signature/requirement.h, unless it is null */

    /* Gives the text to the vendor's compiler, or the source as written if the text is null. It may
     * be called several times (guesses.h says why), and what the last call made counts. A failure
     * leaves the compiler's words as the thread's message. A probe need only be preprocessed. */
    tenon_status (*compile)(void *context, const text *translated, bool is_probe);
    void *context;
} front_end;

/* A refusal is TENON_ERROR_COMPILE, as "file:line: error: ...". */
tenon_status front_end_run(const front_end *job);

#endif
