/* Changing a source that will be parsed again. Unlike rewrite/edit.h, this makes a token of each
 * word. Text goes right beside the given token, so of two nested wraps the outer comes first. */
#ifndef CORE_LANG_COOPERATION_SPLICE_H
#define CORE_LANG_COOPERATION_SPLICE_H

#include "lang/parser/tree.h"

void splice_before(const unit *source, token *it, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void splice_after(const unit *source, token *it, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* From `first` to `last`, both included. */
void splice_remove(token *first, const token *last);

void splice_rename(const unit *source, token *it, const char *name);

/* A statement's last token. An expression's node ends before its semicolon. */
static inline token *statement_end(const node *it)
{
    return it->kind <= NODE_OPAQUE ? it->last->next : it->last;
}

#endif
