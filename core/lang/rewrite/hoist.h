/* Moving a declaration out to a wider scope, as OpenCL C asks of shared arrays and tables. */
#ifndef CORE_LANG_REWRITE_HOIST_H
#define CORE_LANG_REWRITE_HOIST_H

#include "lang/parser/tree.h"

typedef struct hoisting {
    const unit *source;
    unsigned count; /* of the names that have been made */
    node **moved;   /* the declarations that are now in the file's scope */
    size_t moved_count;
} hoisting;

/* Moves the declaration before a token in `scope`, and first the types and constants that it needs.
 * What they declare gets a `new_name`, so that it hides nothing there. */
void hoist(hoisting *work, node *declaration, token *before, unsigned scope);

/* Respells every use of what has moved. */
void hoist_rename(const hoisting *work);

#endif
