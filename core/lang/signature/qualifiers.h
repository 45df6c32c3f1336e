/* The qualifiers in a record, where the dialect's macros have been expanded. */
#ifndef CORE_LANG_SIGNATURE_QUALIFIERS_H
#define CORE_LANG_SIGNATURE_QUALIFIERS_H

#include "lang/token/scan.h"

enum {
    QUALIFIER_CONST = 1,
    QUALIFIER_RESTRICT = 2,
    QUALIFIER_GLOBAL = 4
};

/* Moves past qualifiers of the `allowed` kinds, and gives those that were there. */
unsigned qualifiers_read(span *rest, unsigned allowed);

/* A declaration as its author wrote it, whatever the dialect made of TN_GLOBAL and its kin. */
span_shown qualifiers_show(span spelt);

#endif
