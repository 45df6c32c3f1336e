/* A macro's replacement goes back to the front of the stream, followed by a mark. Until that mark
 * is read the macro is active, and its name is painted so that it is never replaced. */
#include "lang/preprocessor/expand.h"

#include "lang/preprocessor/macro.h"
#include "lang/preprocessor/piece.h"

static piece *peek(preprocessor *self, expansion *from)
{
    for (;; from->pending = from->pending->next) {
        if (!from->pending && from->refill)
            from->pending = from->refill(self);
        piece *it = from->pending;
        if (!it || (!it->ends && it->kind != PIECE_EMPTY))
            return it;
        if (it->ends)
            it->ends->is_active = false;
        from->owes_blank |= it->spaced;
    }
}

static piece *take(preprocessor *self, expansion *from)
{
    piece *it = peek(self, from);
    if (!it)
        return NULL;
    from->pending = it->next;
    const macro *named = macro_find(self, it);
    it->painted |= named && named->is_active;
    it->spaced |= from->owes_blank;
    from->owes_blank = false;
    return it;
}

/* The stream is just past the opening parenthesis. */
static macro_argument *take_arguments(preprocessor *self, expansion *from, const macro *of,
                                      const piece *use)
{
    const size_t wanted = of->parameter_count;
    macro_argument *arguments = state_allocate(self, (wanted + 1) * sizeof *arguments);
    size_t count = 1;
    for (size_t depth = 0;;) {
        const piece *it = take(self, from);
        if (!it)
            state_fail(self, use->at, "the arguments of the macro %.*s do not end",
                       SPAN_ARGS(of->name));
        if (piece_is(it, ")") && depth-- == 0)
            break;
        depth += piece_is(it, "(");
        if (piece_is(it, ",") && depth == 0 && !(of->is_variadic && count == wanted))
            ++count;
        else
            chain_add(self, &arguments[count <= wanted ? count - 1 : wanted].raw, it);
    }
    count -= wanted == 0 && count == 1 && !arguments->raw.first;
    if (count > wanted || count + of->is_variadic < wanted)
        state_fail(self, use->at, "the macro %.*s takes %zu arguments, not %zu",
                   SPAN_ARGS(of->name), wanted, count);
    return arguments;
}

/* False if it is a function-like macro that is not called. */
static bool replace(preprocessor *self, expansion *from, macro *it, const piece *use)
{
    macro_argument none = {0};
    macro_argument *arguments = &none;
    if (it->is_function) {
        if (!piece_is(peek(self, from), "("))
            return false;
        take(self, from);
        arguments = take_arguments(self, from, it, use);
    }
    chain replacement = macro_substitute(self, it, arguments, use);
    const piece mark = {.ends = it, .spaced = use->spaced && !replacement.first};
    chain_add(self, &replacement, &mark)->next = from->pending;
    from->pending = replacement.first;
    it->is_active = true;
    return true;
}

bool expand_is_defined(preprocessor *self, const piece *name)
{
    return macro_find(self, name) || piece_is(name, "__FILE__") || piece_is(name, "__LINE__") ||
           piece_is(name, "__COUNTER__") || piece_is(name, "__has_include");
}

static bool take_defined(preprocessor *self, expansion *from, place at)
{
    const piece *name = take(self, from);
    const bool bracketed = piece_is(name, "(");
    name = bracketed ? take(self, from) : name;
    if (!name || name->kind != PIECE_NAME || (bracketed && !piece_is(take(self, from), ")")))
        state_fail(self, at, "\"defined\" takes the name of a macro");
    return expand_is_defined(self, name);
}

/* `it` itself, unless it is a name that the preprocessor answers. */
static piece *answer(preprocessor *self, expansion *from, piece *it)
{
    if (piece_is(it, "__FILE__")) {
        text_append(&self->scratch, it->at.file.start, it->at.file.length);
        return piece_from_scratch(self, PIECE_LITERAL, it);
    }
    unsigned value = 0;
    if (piece_is(it, "__LINE__"))
        value = it->at.line;
    else if (piece_is(it, "__COUNTER__"))
        value = self->counter++;
    else if (from->is_condition && piece_is(it, "defined"))
        value = take_defined(self, from, it->at);
    else if (from->is_condition && piece_is(it, "__has_include"))
        /* Those that could be found were answered when the sources were gathered. */
        for (const piece *next = it; next && !piece_is(next, ")");)
            next = take(self, from);
    else
        return it;
    text_add(&self->scratch, "%u", value);
    return piece_from_scratch(self, PIECE_NUMBER, it);
}

piece *expand_next(preprocessor *self, expansion *from)
{
    for (piece *it; (it = take(self, from));) {
        if (it->kind != PIECE_NAME || it->painted)
            return it;
        macro *named = macro_find(self, it);
        if (!named)
            return answer(self, from, it);
        if (!replace(self, from, named, it))
            return it;
    }
    return NULL;
}

piece *expand_list(preprocessor *self, const piece *first, bool is_condition)
{
    if (!first)
        return NULL;
    state_descend(self, first->at);
    chain copy = {0};
    for (; first; first = first->next)
        chain_add(self, &copy, first);
    expansion from = {.pending = copy.first, .is_condition = is_condition};
    chain expanded = {0};
    for (const piece *it; (it = expand_next(self, &from));)
        chain_add(self, &expanded, it);
    --self->depth;
    return expanded.first;
}
