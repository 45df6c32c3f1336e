#include "lang/preprocessor/macro.h"

#include "lang/preprocessor/expand.h"

#define FAIL(self, at, ...) workspace_fail((self)->space, token_location(at), __VA_ARGS__)

macro *macro_find(const preprocessor *self, const token *name)
{
    macro *found = name->word->macro;
    return found && (!found->is_dialects || self->is_guessing) ? found : NULL;
}

/* ---- Definitions ---- */

/* `at` is the opening parenthesis. Numbers the names' words, and gives what follows the list. */
static token *read_parameters(preprocessor *self, macro *made, token *at, token_list *names)
{
    const token *open = at;
    made->is_function = true;
    if (token_has(at->next, ')'))
        return at->next->next;
    do {
        at = at->next;
        made->is_variadic = token_has(at, CODE_ELLIPSIS);
        if (!made->is_variadic && (!token_is_identifier(at) || at->word->parameter))
            FAIL(self, open, "each parameter of a macro needs a name of its own");
        if (made->parameter_count == UINT16_MAX)
            FAIL(self, open, "a macro has more than the limit of %d parameters", UINT16_MAX);
        token *name = tokens_add(self->space, names, at);
        if (made->is_variadic)
            name->word = word_of_string(self->space, "__VA_ARGS__");
        name->word->parameter = (uint16_t)++made->parameter_count;
        at = at->next;
        if (!made->is_variadic && token_has(at, CODE_ELLIPSIS)) {
            made->is_variadic = true;
            at = at->next;
        }
    } while (!made->is_variadic && token_has(at, ','));
    if (!token_has(at, ')'))
        FAIL(self, open, "the parameters of a macro do not end in \")\"");
    return at->next;
}

static token *placemarker(preprocessor *self, const token *model)
{
    token *made = token_make(self->space, word_of_string(self->space, ""), model);
    made->code = CODE_PLACEMARKER;
    return made;
}

/* A copy of the body with what each __VA_OPT__(...) holds, or without. */
static token *choose_extras(preprocessor *self, const token *body, bool with_extras)
{
    token_list chosen = {0};
    for (size_t depth = 0; body; body = body->next) {
        if (depth == 0 && token_is(body, "__VA_OPT__") && token_has(body->next, '(')) {
            if (!with_extras)
                tokens_link(&chosen, placemarker(self, body));
            body = body->next;
            depth = 1;
            continue;
        }
        const bool is_extra = depth > 0;
        depth += is_extra && body->code == '(';
        depth -= is_extra && body->code == ')';
        if (!is_extra || (with_extras && depth > 0))
            tokens_add(self->space, &chosen, body);
    }
    return chosen.first;
}

macro *macro_read(preprocessor *self, token *name)
{
    macro *made = WORKSPACE_NEW(self->space, macro);
    token_list parameters = {0};
    tokens_spell(self->space->scratch, name, NULL, false);
    *made = (macro){.name = name->word,
                    .definition = workspace_keep(self->space, self->space->scratch),
                    .body = name->next,
                    .is_specific = name->is_specific};
    if (token_has(made->body, '(') && !made->body->spaced)
        made->body = read_parameters(self, made, made->body, &parameters);
    bool has_extras = false;
    for (token *it = made->body; it; it = it->next) {
        if (it->code == CODE_PASTE && (it == made->body || !it->next))
            FAIL(self, name, "## cannot stand at either end of a macro");
        if (made->is_function && it->code == '#' && !(it->next && it->next->word->parameter))
            FAIL(self, name, "# is not followed by a parameter of the macro");
        has_extras |= made->is_variadic && token_is(it, "__VA_OPT__");
        it->code = it->word->parameter ? CODE_PARAMETER : it->code;
        it->column = it->word->parameter ? it->word->parameter - 1 : 0;
    }
    for (const token *it = parameters.first; it; it = it->next)
        it->word->parameter = 0;
    if (has_extras) {
        made->body_without_extras = choose_extras(self, made->body, false);
        made->body = choose_extras(self, made->body, true);
    }
    return made;
}

/* ---- Uses ---- */

typedef struct substitution {
    const macro *of;
    macro_argument *arguments;
    const token *use;
    token_list made;
} substitution;

static void paste(preprocessor *self, token *left, const token *right)
{
    word *joined = word_of_string(
        self->space, workspace_format(self->space, "%s%s", left->word->text, right->word->text));
    if (joined->length == 0)
        return;
    token_kind kind;
    if (token_measure(span_of(joined->text), &kind) < joined->length)
        FAIL(self, left, "pasting \"%s\" and \"%s\" does not give one token", left->word->text,
             right->word->text);
    left->is_painted = (left->is_painted && right->code == CODE_PLACEMARKER) ||
                       (right->is_painted && left->code == CODE_PLACEMARKER);
    left->word = joined;
    left->code = joined->code;
}

/* An argument's tokens keep their own lines. The body's take the line of the use. */
static void add_operand(preprocessor *self, substitution *work, const token *operand,
                        const token *in_body, bool pastes)
{
    const bool is_argument = operand != in_body;
    for (const token *it = operand; it; it = is_argument ? it->next : NULL) {
        if (it == operand && pastes && work->made.last) {
            paste(self, work->made.last, it);
            continue;
        }
        token *copy = tokens_add(self->space, &work->made, it);
        copy->spaced = it == operand ? in_body->spaced : it->spaced;
        copy->is_specific |= in_body->is_specific || work->use->is_specific;
        if (!is_argument) {
            copy->file = work->use->file;
            copy->line = work->use->line;
        }
    }
}

static const token *expanded(preprocessor *self, macro_argument *given)
{
    if (!given->is_expanded)
        given->expanded = expand_list(self, given->raw.first, false);
    given->is_expanded = true;
    return given->expanded;
}

static void add_argument(preprocessor *self, substitution *work, const token *parameter,
                         bool pastes)
{
    macro_argument *given = &work->arguments[parameter->column];
    const token *operand = given->raw.first;
    token *before = work->made.last;
    /* GNU C's ", ## __VA_ARGS__" drops the comma if there are none. */
    if (pastes && work->of->is_variadic && parameter->column + 1U == work->of->parameter_count &&
        token_has(before, ',')) {
        if (!operand) {
            *before = *placemarker(self, before);
            before->spaced = false;
        }
        pastes = false;
    } else if (!pastes && !token_has(parameter->next, CODE_PASTE)) {
        operand = expanded(self, given);
    }
    add_operand(self, work, operand ? operand : placemarker(self, work->use), parameter, pastes);
}

static const token *stringify(preprocessor *self, const macro_argument *given, const token *use)
{
    tokens_spell(self->space->scratch, given->raw.first, NULL, true);
    const char *literal = workspace_keep(self->space, self->space->scratch);
    return token_make(self->space, word_of_string(self->space, literal), use);
}

token_list macro_substitute(preprocessor *self, const macro *it, macro_argument *arguments,
                            const token *use)
{
    substitution work = {.of = it, .arguments = arguments, .use = use};
    const bool lacks_extras =
        it->body_without_extras && !expanded(self, &arguments[it->parameter_count - 1]);
    for (const token *at = lacks_extras ? it->body_without_extras : it->body; at; at = at->next) {
        const bool pastes = at->code == CODE_PASTE && at->next;
        at = pastes ? at->next : at;
        if (at->code == '#' && token_has(at->next, CODE_PARAMETER)) {
            add_operand(self, &work, stringify(self, &arguments[at->next->column], use), at,
                        pastes);
            at = at->next;
        } else if (at->code == CODE_PARAMETER) {
            add_argument(self, &work, at, pastes);
        } else {
            add_operand(self, &work, at, at, pastes);
        }
    }
    if (work.made.first) {
        work.made.first->spaced = use->spaced;
        work.made.first->column = use->column;
    }
    return work.made;
}
