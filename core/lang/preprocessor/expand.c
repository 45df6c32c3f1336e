/* A macro's replacement goes back to the front of the stream, followed by a mark. Until that mark
 * is read the macro is active, and its name is painted so that it is never replaced. */
#include "lang/preprocessor/expand.h"

#include "lang/preprocessor/macro.h"

static token *peek(preprocessor *self, expansion *from)
{
    for (;; from->pending = from->pending->next) {
        if (!from->pending && from->refill)
            from->pending = from->refill(self);
        token *it = from->pending;
        if (!it || (it->code != CODE_END_OF_MACRO && it->code != CODE_PLACEMARKER))
            return it;
        if (it->code == CODE_END_OF_MACRO)
            it->ends->is_active = false;
        from->owes_blank |= it->spaced;
    }
}

static token *take(preprocessor *self, expansion *from)
{
    token *it = peek(self, from);
    if (!it)
        return NULL;
    from->pending = it->next;
    it->is_painted |= it->word->macro && it->word->macro->is_active;
    it->spaced |= from->owes_blank;
    from->owes_blank = false;
    return it;
}

/* The stream is just past the opening parenthesis. */
static macro_argument *take_arguments(preprocessor *self, expansion *from, const macro *of,
                                      const token *use)
{
    const size_t wanted = of->parameter_count;
    macro_argument *arguments = workspace_allocate(self->space, (wanted + 1) * sizeof *arguments);
    size_t count = 1;
    for (size_t depth = 0;;) {
        token *it = take(self, from);
        if (!it)
            workspace_fail(self->space, token_location(use),
                           "the arguments of the macro %s do not end", of->name->text);
        if (it->code == ')' && depth-- == 0)
            break;
        depth += it->code == '(';
        if (it->code == ',' && depth == 0 && !(of->is_variadic && count == wanted))
            ++count;
        else
            tokens_link(&arguments[count <= wanted ? count - 1 : wanted].raw, it);
    }
    count -= wanted == 0 && count == 1 && !arguments->raw.first;
    if (count > wanted || count + of->is_variadic < wanted)
        workspace_fail(self->space, token_location(use),
                       "the macro %s takes %zu arguments, not %zu", of->name->text, wanted, count);
    return arguments;
}

/* False if it is a function-like macro that is not called. The token `use` becomes the mark. */
static bool replace(preprocessor *self, expansion *from, macro *it, token *use)
{
    macro_argument none = {0};
    macro_argument *arguments = &none;
    if (it->is_function) {
        if (!token_has(peek(self, from), '('))
            return false;
        take(self, from);
        arguments = take_arguments(self, from, it, use);
    }
    token_list replacement = macro_substitute(self, it, arguments, use);
    use->code = CODE_END_OF_MACRO;
    use->ends = it;
    use->spaced &= !replacement.first;
    tokens_link(&replacement, use);
    use->next = from->pending;
    from->pending = replacement.first;
    it->is_active = true;
    return true;
}

/* The operand of "defined" is painted, so that it stays a name. */
static void protect_operand(preprocessor *self, expansion *from)
{
    token *operand = peek(self, from);
    operand = token_has(operand, '(') ? operand->next : operand;
    if (operand)
        operand->is_painted = true;
}

/* `it` itself, unless it is a name that the preprocessor answers. */
static token *answer(preprocessor *self, const expansion *from, token *it)
{
    const char *value = NULL;
    /* A macro of the source's may paste TN_HAS_FP64, so it cannot be left for the vendor. */
    if (it->word->macro && !from->is_condition && word_begins_with(it->word, "TN_HAS_"))
        value = preprocessor_holds(self, it->word->text) ? "1" : "0";
    else if (token_is(it, "__FILE__"))
        value = it->file;
    else if (token_is(it, "__LINE__"))
        value = workspace_format(self->space, "%u", it->line);
    else if (token_is(it, "__COUNTER__"))
        value = workspace_format(self->space, "%u", self->counter++);
    return value ? token_make(self->space, word_of_string(self->space, value), it) : it;
}

token *expand_next(preprocessor *self, expansion *from)
{
    for (token *it; (it = take(self, from));) {
        if (it->is_painted)
            return it;
        if (from->is_condition && token_is(it, "defined"))
            protect_operand(self, from);
        macro *named = macro_find(self, it);
        if (!named)
            return it->word->macro || *it->word->text == '_' ? answer(self, from, it) : it;
        if (!replace(self, from, named, it))
            return it;
    }
    return NULL;
}

token *expand_list(preprocessor *self, const token *first, bool is_condition)
{
    if (!first)
        return NULL;
    if (++self->depth > PREPROCESSOR_MAX_DEPTH)
        WORKSPACE_FAIL_LIMIT(self->space, token_location(first),
                             "macros' arguments are nested more than %d deep",
                             PREPROCESSOR_MAX_DEPTH);
    token_list copy = {0}, expanded = {0};
    for (; first; first = first->next)
        tokens_add(self->space, &copy, first);
    expansion from = {.pending = copy.first, .is_condition = is_condition};
    for (token *it; (it = expand_next(self, &from));)
        tokens_link(&expanded, it);
    --self->depth;
    return expanded.first;
}
