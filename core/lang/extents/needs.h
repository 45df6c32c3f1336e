/* The counts that one kernel's buffers need, without those that another implies. Dropping a need
 * can only miss a fault, so the choice need not be exact. */
#ifndef CORE_LANG_EXTENTS_NEEDS_H
#define CORE_LANG_EXTENTS_NEEDS_H

#include "lang/extents/symbolic.h"

typedef struct need {
    const word *buffer;
    polynomial count;
    const word *guard; /* the formula that says that no loop round the access is empty, or null */
    const node *access;
} need;

typedef struct needs {
    need *at;
    size_t count;
} needs;

void needs_add(workspace *space, needs *all, const need *added);

/* Appends a line for each. */
void needs_write(const evaluator *self, const needs *all, text *lines);

/* Appends one line of lang/signature/requirement.h. False if the condition is too long for one. */
bool requirement_write(const evaluator *self, const char *condition, const token *place,
                       text *lines);

/* The same for a line that begins with the word `kind`. */
bool requirement_write_as(const evaluator *self, const char *kind, const char *condition,
                          const token *place, text *lines);

#endif
