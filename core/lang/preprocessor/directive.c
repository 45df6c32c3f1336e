#include "lang/preprocessor/directive.h"

#include "lang/preprocessor/condition.h"
#include "lang/preprocessor/expand.h"
#include "lang/preprocessor/handover.h"
#include "lang/preprocessor/input.h"
#include "lang/preprocessor/macro.h"
#include "lang/token/line.h"

#include <stdlib.h>
#include <string.h>

#define FAIL(self, at, ...) workspace_fail((self)->space, token_location(at), __VA_ARGS__)

typedef struct condition {
    struct condition *outer;
    const token *directive;
    bool is_live, was_taken, has_else;
    bool is_specific; /* it, or one round it, asks which backend this is */
} condition;

typedef struct saved_macro {
    struct saved_macro *next;
    word *name;
    macro *definition;
    bool source_decides;
} saved_macro;

/* `name` is the directive's, and its operands follow it. */
typedef void follower(preprocessor *self, token *name);

static bool is_live(const preprocessor *self)
{
    return !self->condition || self->condition->is_live;
}

/* ---- Conditions ---- */

/* Code that only keeps clear of the sanitizer still runs on every other backend. */
static bool tells_backend(const word *it)
{
    if (word_is(it, "TN_BACKEND_SANITIZER"))
        return false;
    return word_is_among(it, "TN_BACKEND_* TENON_DIALECT_* TN_ITEM_COUNT TN_WARP_SIZE") ||
           (it->macro && it->macro->is_specific);
}

static bool holds(preprocessor *self, const token *name, condition *of)
{
    for (const token *it = name->next; it; it = it->next)
        of->is_specific |= tells_backend(it->word);
    if (token_is(name, "if") || token_is(name, "elif"))
        return condition_holds(self, name, name->next);
    if (!token_is_identifier(name->next))
        FAIL(self, name, "#%s takes the name of a macro", name->word->text);
    const char *test = workspace_format(self->space, "defined %s", name->next->word->text);
    return condition_holds(self, name,
                           tokens_read(self->space, test, token_location(name)).first) ==
           word_is_among(name->word, "ifdef elifdef");
}

static void on_if(preprocessor *self, token *name)
{
    condition *made = WORKSPACE_NEW(self->space, condition);
    *made =
        (condition){.outer = self->condition, .directive = name, .is_specific = name->is_specific};
    made->is_live = is_live(self) && holds(self, name, made);
    made->was_taken = made->is_live || !is_live(self);
    self->condition = made;
}

static void on_branch(preprocessor *self, token *name)
{
    condition *open = self->condition;
    if (!open || open == self->input->entered)
        FAIL(self, name, "#%s has no #if", name->word->text);
    if (token_is(name, "endif")) {
        self->condition = open->outer;
        return;
    }
    if (open->has_else)
        FAIL(self, name, "#%s follows an #else", name->word->text);
    open->has_else = token_is(name, "else");
    open->is_live = !open->was_taken && (open->has_else || holds(self, name, open));
    open->was_taken |= open->is_live;
}

/* ---- Macros ---- */

static void set_macro(preprocessor *self, word *name, macro *definition)
{
    const input_kind kind = self->input ? self->input->kind : INPUT_SOURCE;
    /* The vendor has its own idea of a standard macro, and of any that the source did not define.
     */
    name->vendor_may_have |= kind == INPUT_GIVEN || (kind == INPUT_SOURCE && !definition);
    name->macro = definition;
    name->source_decides = kind != INPUT_DIALECT;
    if (definition && kind == INPUT_DIALECT)
        definition->is_dialects = true;
    if (kind == INPUT_SOURCE)
        handover_note_change(self, name);
}

static void on_macro(preprocessor *self, token *name)
{
    if (!token_is_identifier(name->next) || token_is(name->next, "defined"))
        FAIL(self, name, "a macro's name must be an identifier");
    set_macro(self, name->next->word,
              token_is(name, "define") ? macro_read(self, name->next) : NULL);
}

static void push_or_pop_macro(preprocessor *self, const token *verb)
{
    const token *operand = verb->next ? verb->next->next : NULL;
    if (!token_has(operand, CODE_STRING))
        FAIL(self, verb, "#pragma %s takes a macro's name as a string", verb->word->text);
    word *name = word_of(self->space, (span){operand->word->text + 1, operand->word->length - 2});
    if (token_is(verb, "push_macro")) {
        saved_macro *made = WORKSPACE_NEW(self->space, saved_macro);
        *made = (saved_macro){self->saved, name, name->macro, name->source_decides};
        self->saved = made;
        return;
    }
    saved_macro **link = &self->saved;
    while (*link && (*link)->name != name)
        link = &(*link)->next;
    if (*link) {
        set_macro(self, name, (*link)->definition);
        name->source_decides = (*link)->source_decides;
        name->vendor_may_have &= name->source_decides;
        *link = (*link)->next;
    }
}

bool directive_follow_pragma(preprocessor *self, const token *first)
{
    if (token_is(first, "push_macro") || token_is(first, "pop_macro"))
        push_or_pop_macro(self, first);
    else if (token_is(first, "once") && self->input)
        self->input->file->is_read_once = true;
    else
        return false;
    return true;
}

/* ---- The rest ---- */

static void on_include(preprocessor *self, token *name)
{
    input_include(self, name, name->next);
}

static void set_line(preprocessor *self, const token *name, const token *number)
{
    if (!token_has(number, CODE_NUMBER))
        FAIL(self, name, "#line takes a number, and may take a file's name");
    self->input->next.line = (uint32_t)strtoul(number->word->text, NULL, 10);
    if (token_has(number->next, CODE_STRING))
        self->input->next.file = number->next->word->text;
}

static void on_line(preprocessor *self, token *name)
{
    set_line(self, name, expand_list(self, name->next, false));
}

/* The dialect was read by guesswork, so its complaints are left to the vendor. */
static void on_message(preprocessor *self, token *name)
{
    if (self->input->kind == INPUT_DIALECT || token_is(name, "ident"))
        return;
    tokens_spell(self->space->scratch, name->next, NULL, false);
    const char *words = workspace_keep(self->space, self->space->scratch);
    if (token_is(name, "error"))
        FAIL(self, name, "#error %s", words);
    workspace_warn(self->space, token_location(name), "#warning %s", words);
}

static void follow_directive(preprocessor *self, token *name)
{
    static const struct {
        const char *names;
        follower *follow;
    } directives[] = {{"define undef", on_macro},
                      {"if ifdef ifndef", on_if},
                      {"endif else elif elifdef elifndef", on_branch},
                      {"include include_next", on_include},
                      {"line", on_line},
                      {"error warning ident", on_message}};
    for (size_t i = 0; i < sizeof directives / sizeof *directives; ++i) {
        follower *follow = directives[i].follow;
        if (!word_is_among(name->word, directives[i].names))
            continue;
        if (is_live(self) || follow == on_if || follow == on_branch)
            follow(self, name);
        return;
    }
    if (is_live(self) && name->code == CODE_NUMBER)
        set_line(self, name, name);
    else if (is_live(self) && !token_is(name, "pragma"))
        FAIL(self, name, "#%s is no directive", name->word->text);
}

static token *as_operator(preprocessor *self, const token *pragma)
{
    workspace *space = self->space;
    text_add(space->scratch, "_Pragma(");
    tokens_spell(space->scratch, pragma->next, NULL, true);
    text_add(space->scratch, ")");
    return tokens_read(space, workspace_keep(space, space->scratch), token_location(pragma)).first;
}

/* Null also for a line that is plainly no directive, unless `wants_code`. */
static token *read_line(preprocessor *self, bool wants_code)
{
    workspace *space = self->space;
    input *from = self->input;
    space->latest = from->next;
    const bool is_wanted = wants_code || strchr("#%/\\", from->rest[strspn(from->rest, " \t\f\v")]);
    const span line = line_read(from->rest, is_wanted ? space->scratch : NULL);
    from->rest += line.length;
    from->next.line += (uint32_t)line_count_newlines(line);
    if (!*from->rest && line_is_unfinished(line))
        workspace_fail(space, space->latest, "a comment does not end");
    token *first = tokens_read(space, text_string(space->scratch), space->latest).first;
    space->scratch->length = 0;
    for (token *it = first; it && self->condition; it = it->next)
        it->is_specific = self->condition->is_specific;
    return first;
}

token *directive_next_line(preprocessor *self)
{
    while (self->input) {
        if (!*self->input->rest) {
            if (self->condition != self->input->entered)
                FAIL(self, self->condition->directive, "this #if has no #endif");
            self->input = self->input->outer;
            continue;
        }
        const bool wants_code = is_live(self) && self->input->kind == INPUT_SOURCE;
        text_append(self->space->scratch, "", 0);
        token *first = read_line(self, wants_code);
        if (first && first->code != '#' && wants_code)
            return first;
        if (!token_has(first, '#') || !first->next)
            continue;
        follow_directive(self, first->next);
        if (token_is(first->next, "pragma") && is_live(self) &&
            !directive_follow_pragma(self, first->next->next) && wants_code)
            return as_operator(self, first->next);
    }
    return NULL;
}
