#include "lang/cooperation/splice.h"

#include <stdarg.h>

/* The new tokens stand on the line of `model`. */
__attribute__((format(printf, 4, 0))) static void
insert(const unit *source, token *left, const token *model, const char *format, va_list arguments)
{
    workspace *space = source->space;
    text_vadd(space->scratch, format, arguments);
    const token_list made =
        tokens_read(space, workspace_keep(space, space->scratch), token_location(model));
    if (!made.first)
        return;
    for (token *it = made.first; it; it = it->next) {
        it->column = 0;
        it->is_specific = model->is_specific;
    }
    made.first->previous = left;
    made.last->next = left->next;
    left->next->previous = made.last;
    left->next = made.first;
}

void splice_before(const unit *source, token *it, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    insert(source, it->previous, it, format, arguments);
    va_end(arguments);
}

void splice_after(const unit *source, token *it, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    insert(source, it, it, format, arguments);
    va_end(arguments);
}

void splice_remove(token *first, const token *last)
{
    first->previous->next = last->next;
    last->next->previous = first->previous;
}

void splice_rename(const unit *source, token *it, const char *name)
{
    it->word = word_of_string(source->space, name);
    it->code = it->word->code;
}
