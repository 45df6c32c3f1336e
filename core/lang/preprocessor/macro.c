#include "lang/preprocessor/macro.h"

#include "lang/preprocessor/expand.h"
#include "lang/preprocessor/piece.h"

static macro **find_link(preprocessor *self, span name)
{
    size_t hash = 0;
    for (size_t i = 0; i < name.length; ++i)
        hash = hash * 31 + (unsigned char)name.start[i];
    macro **link = &self->macros[hash % MACRO_BUCKETS];
    while (*link && span_compare((*link)->name, name) != 0)
        link = &(*link)->next;
    return link;
}

macro *macro_find(preprocessor *self, const piece *name)
{
    return name->kind == PIECE_NAME ? *find_link(self, name->spelling) : NULL;
}

void macro_undefine(preprocessor *self, const piece *name, place at)
{
    if (!name || name->kind != PIECE_NAME || piece_is(name, "defined"))
        state_fail(self, at, "a macro's name must be an identifier");
    macro **link = find_link(self, name->spelling);
    if (*link)
        *link = (*link)->next;
}

/* The index of the parameter that `name` names, or the count. */
static size_t find_parameter(const macro *in, const piece *name)
{
    size_t index = 0;
    for (const piece *each = in->parameters; each; each = each->next, ++index) {
        if (name && span_compare(each->spelling, name->spelling) == 0)
            break;
    }
    return index;
}

/* `at` is the opening parenthesis. Gives what follows the closing one. */
static piece *read_parameters(preprocessor *self, macro *made, piece *at)
{
    const place where = at->at;
    chain names = {0};
    made->is_function = true;
    if (piece_is(at->next, ")"))
        return at->next->next;
    do {
        at = at->next;
        made->is_variadic = piece_is(at, "...");
        if (!at || (!made->is_variadic && at->kind != PIECE_NAME) ||
            find_parameter(made, at) < made->parameter_count)
            state_fail(self, where, "each parameter of a macro needs a name of its own");
        piece *name = chain_add(self, &names, at);
        made->parameters = names.first;
        ++made->parameter_count;
        at = at->next;
        if (made->is_variadic) {
            name->spelling = span_of("__VA_ARGS__");
        } else if (piece_is(at, "...")) {
            made->is_variadic = true;
            at = at->next;
        }
    } while (!made->is_variadic && piece_is(at, ","));
    if (!piece_is(at, ")"))
        state_fail(self, where, "the parameters of a macro do not end in \")\"");
    return at->next;
}

void macro_define(preprocessor *self, piece *name, place at)
{
    macro_undefine(self, name, at);
    macro *made = state_allocate(self, sizeof *made);
    made->name = name->spelling;
    made->body = name->next;
    if (piece_is(made->body, "(") && !made->body->spaced)
        made->body = read_parameters(self, made, made->body);
    for (const piece *it = made->body; it; it = it->next) {
        if (piece_is(it, "##") && (it == made->body || !it->next))
            state_fail(self, at, "## cannot stand at either end of a macro");
        if (made->is_function && piece_is(it, "#") &&
            find_parameter(made, it->next) == made->parameter_count)
            state_fail(self, at, "# is not followed by a parameter of the macro");
        if (piece_is(it, "__VA_OPT__"))
            state_fail(self, at, "__VA_OPT__ is not part of C11");
    }
    *find_link(self, made->name) = made;
}

static void paste(preprocessor *self, piece *left, const piece *right)
{
    text_add(&self->scratch, "%.*s%.*s", SPAN_ARGS(left->spelling), SPAN_ARGS(right->spelling));
    const span joined = state_keep_scratch(self);
    const piece *read = pieces_read(self, joined.start, left->at);
    if (!read)
        return;
    if (read->next)
        state_fail(self, left->at, "pasting \"%.*s\" and \"%.*s\" does not give one token",
                   SPAN_ARGS(left->spelling), SPAN_ARGS(right->spelling));
    left->painted = (left->painted && right->kind == PIECE_EMPTY) ||
                    (right->painted && left->kind == PIECE_EMPTY);
    left->spelling = read->spelling;
    left->kind = read->kind;
}

typedef struct substitution {
    const macro *of;
    macro_argument *arguments;
    const piece *use;
    chain made;
} substitution;

static void add_operand(preprocessor *self, substitution *work, const piece *operand,
                        const piece *end, bool spaced, bool pastes)
{
    for (const piece *it = operand; it != end; it = it->next) {
        if (it == operand && pastes && work->made.last) {
            paste(self, work->made.last, it);
            continue;
        }
        piece *copy = chain_add(self, &work->made, it);
        copy->at = work->use->at;
        copy->spaced = it == operand ? spaced : it->spaced;
    }
}

static void add_argument(preprocessor *self, substitution *work, const piece *parameter,
                         bool pastes)
{
    static const piece empty = {.spelling = {"", 0}, .kind = PIECE_EMPTY};
    const size_t index = find_parameter(work->of, parameter);
    macro_argument *given = &work->arguments[index];
    const piece *operand = given->raw.first;
    /* GNU C's ", ## __VA_ARGS__" drops the comma if there are none. */
    if (pastes && work->of->is_variadic && index + 1 == work->of->parameter_count &&
        work->made.last && piece_is(work->made.last, ",")) {
        if (!operand)
            *work->made.last = empty;
        pastes = false;
    } else if (!pastes && !piece_is(parameter->next, "##")) {
        if (!given->is_expanded)
            given->expanded = expand_list(self, given->raw.first, false);
        given->is_expanded = true;
        operand = given->expanded;
    }
    add_operand(self, work, operand ? operand : &empty, NULL, parameter->spaced, pastes);
}

chain macro_substitute(preprocessor *self, const macro *it, macro_argument *arguments,
                       const piece *use)
{
    substitution work = {.of = it, .arguments = arguments, .use = use};
    for (const piece *at = it->body; at; at = at->next) {
        const bool pastes = piece_is(at, "##") && at->next;
        at = pastes ? at->next : at;
        if (it->is_function && piece_is(at, "#") && at->next) {
            pieces_spell(self, arguments[find_parameter(it, at->next)].raw.first, true);
            add_operand(self, &work, piece_from_scratch(self, PIECE_LITERAL, at), NULL, at->spaced,
                        pastes);
            at = at->next;
        } else if (find_parameter(it, at) < it->parameter_count) {
            add_argument(self, &work, at, pastes);
        } else {
            add_operand(self, &work, at, at->next, at->spaced, pastes);
        }
    }
    if (work.made.first)
        work.made.first->spaced = use->spaced;
    return work.made;
}
