/* Lines and directives. */
#include "lang/preprocessor/preprocessor.h"

#include "base/error.h"
#include "lang/entry/literal.h"
#include "lang/preprocessor/expand.h"
#include "lang/preprocessor/expression.h"
#include "lang/preprocessor/line.h"
#include "lang/preprocessor/macro.h"
#include "lang/preprocessor/piece.h"

#include <stdlib.h>
#include <string.h>

typedef struct condition {
    struct condition *outer;
    place at;
    bool is_live, was_taken, has_else;
} condition;

typedef struct input {
    struct input *outer;
    const char *rest;
    place next;               /* of the line at `rest` */
    const condition *entered; /* the innermost when it began */
    bool *read_once;
    size_t depth;
} input;

/* `rest` follows the directive's name. */
typedef void directive(preprocessor *self, const piece *name, piece *rest);

static bool is_live(const preprocessor *self)
{
    return !self->condition || self->condition->is_live;
}

static void enter(preprocessor *self, const char *contents, place at, bool *read_once)
{
    input *made = state_allocate(self, sizeof *made);
    *made = (input){.outer = self->input,
                    .rest = contents,
                    .next = {at.file, 1},
                    .entered = self->condition,
                    .read_once = read_once,
                    .depth = self->input ? self->input->depth + 1 : 0};
    if (made->depth > PREPROCESSOR_MAX_DEPTH)
        state_fail(self, at, "includes are nested more than %d deep; a header may lack its guard",
                   PREPROCESSOR_MAX_DEPTH);
    self->input = made;
}

static bool holds(preprocessor *self, const piece *name, const piece *rest)
{
    if (piece_is(name, "if") || piece_is(name, "elif"))
        return expression_is_true(self, rest, name->at);
    if (!rest || rest->kind != PIECE_NAME)
        state_fail(self, name->at, "#%.*s takes the name of a macro", SPAN_ARGS(name->spelling));
    return expand_is_defined(self, rest) == (piece_is(name, "ifdef") || piece_is(name, "elifdef"));
}

static void on_if(preprocessor *self, const piece *name, piece *rest)
{
    condition *made = state_allocate(self, sizeof *made);
    *made = (condition){.outer = self->condition, .at = name->at};
    made->is_live = is_live(self) && holds(self, name, rest);
    made->was_taken = made->is_live || !is_live(self);
    self->condition = made;
}

static void on_branch(preprocessor *self, const piece *name, piece *rest)
{
    condition *open = self->condition;
    if (!open || open == self->input->entered)
        state_fail(self, name->at, "#%.*s has no #if", SPAN_ARGS(name->spelling));
    if (piece_is(name, "endif")) {
        self->condition = open->outer;
        return;
    }
    if (open->has_else)
        state_fail(self, name->at, "#%.*s follows an #else", SPAN_ARGS(name->spelling));
    open->has_else = piece_is(name, "else");
    open->is_live = !open->was_taken && (open->has_else || holds(self, name, rest));
    open->was_taken |= open->is_live;
}

static void on_define(preprocessor *self, const piece *name, piece *rest)
{
    macro_define(self, rest, name->at);
}

static void on_undef(preprocessor *self, const piece *name, piece *rest)
{
    macro_undefine(self, rest, name->at);
}

static void on_include(preprocessor *self, const piece *name, piece *rest)
{
    pieces_spell(self, expand_list(self, rest, false), false);
    const span named = state_keep_scratch(self);
    for (size_t i = 0; i < self->header_count && named.length > 2; ++i) {
        if (!span_is((span){named.start + 1, named.length - 2}, self->headers[i].name))
            continue;
        if (!self->read_once[i])
            enter(self, self->headers[i].text, name->at, &self->read_once[i]);
        return;
    }
    state_fail(self, name->at, "cannot find the header %s", named.start);
}

static void set_line(preprocessor *self, const piece *number, place at)
{
    if (!number || number->kind != PIECE_NUMBER)
        state_fail(self, at, "#line takes a number, and may take a file's name");
    self->input->next.line = (uint32_t)strtoul(number->spelling.start, NULL, 10);
    if (number->next && number->next->kind == PIECE_LITERAL)
        self->input->next.file = number->next->spelling;
}

static void on_line(preprocessor *self, const piece *name, piece *rest)
{
    set_line(self, expand_list(self, rest, false), name->at);
}

static void on_error(preprocessor *self, const piece *name, piece *rest)
{
    pieces_spell(self, rest, false);
    const span words = state_keep_scratch(self);
    if (piece_is(name, "error"))
        state_fail(self, name->at, "#error %s", words.start);
}

/* The scratch text holds what follows the word "pragma". */
static void follow_pragma(preprocessor *self, place at)
{
    const span first = token_peek((span){text_string(&self->scratch), self->scratch.length});
    if (span_is(first, "push_macro") || span_is(first, "pop_macro"))
        state_fail(self, at, "#pragma %.*s is not part of C11", SPAN_ARGS(first));
    if (!span_is(first, "once")) {
        piece_write_pragma(self, at);
        return;
    }
    self->scratch.length = 0;
    if (self->input && self->input->read_once)
        *self->input->read_once = true;
}

static void on_pragma(preprocessor *self, const piece *name, piece *rest)
{
    pieces_spell(self, rest, false);
    follow_pragma(self, name->at);
}

static void follow_directive(preprocessor *self, const piece *name)
{
    static const struct {
        const char *name;
        directive *follow;
    } directives[] = {{"if", on_if},       {"ifdef", on_if},        {"ifndef", on_if},
                      {"elif", on_branch}, {"elifdef", on_branch},  {"elifndef", on_branch},
                      {"else", on_branch}, {"endif", on_branch},    {"define", on_define},
                      {"undef", on_undef}, {"include", on_include}, {"line", on_line},
                      {"error", on_error}, {"warning", on_error},   {"pragma", on_pragma}};
    for (size_t i = 0; i < sizeof directives / sizeof *directives; ++i) {
        directive *follow = directives[i].follow;
        if (!piece_is(name, directives[i].name))
            continue;
        if (is_live(self) || follow == on_if || follow == on_branch)
            follow(self, name, name->next);
        return;
    }
    if (is_live(self) && name->kind != PIECE_NUMBER)
        state_fail(self, name->at, "#%.*s is no directive", SPAN_ARGS(name->spelling));
    if (is_live(self))
        set_line(self, name, name->at);
}

static piece *read_line(preprocessor *self)
{
    input *from = self->input;
    const place at = from->next;
    const span line = line_read(from->rest, &self->scratch);
    from->rest += line.length;
    from->next.line += (uint32_t)line_count_newlines(line);
    if (!*from->rest && line_is_unfinished(line))
        state_fail(self, at, "a comment does not end");
    return pieces_read(self, state_keep_scratch(self).start, at);
}

static piece *next_line_of_text(preprocessor *self)
{
    while (self->input) {
        if (!*self->input->rest) {
            if (self->condition && self->condition != self->input->entered)
                state_fail(self, self->condition->at, "this #if has no #endif");
            self->input = self->input->outer;
            continue;
        }
        piece *first = read_line(self);
        if (first && !piece_is(first, "#") && is_live(self))
            return first;
        if (first && piece_is(first, "#") && first->next)
            follow_directive(self, first->next);
    }
    return NULL;
}

static void follow_pragma_operator(preprocessor *self, expansion *from, place at)
{
    const piece *words = piece_is(expand_next(self, from), "(") ? expand_next(self, from) : NULL;
    span literal = words ? words->spelling : span_of("");
    if (!piece_is(expand_next(self, from), ")") || !literal_read(&literal, &self->scratch))
        state_fail(self, at, "_Pragma takes a string in parentheses");
    follow_pragma(self, at);
}

static void run(preprocessor *self, const char *source)
{
    static const char predefined[] = "#define __STDC__ 1\n"
                                     "#define __STDC_HOSTED__ 1\n"
                                     "#define __STDC_VERSION__ 201112L\n";
    const place start = {span_of("\"source\""), 1};
    self->read_once = state_allocate(self, self->header_count * sizeof *self->read_once);
    enter(self, source, start, NULL);
    enter(self, predefined, start, NULL);
    expansion from = {.refill = next_line_of_text};
    for (const piece *it; (it = expand_next(self, &from));) {
        if (piece_is(it, "_Pragma"))
            follow_pragma_operator(self, &from, it->at);
        else
            piece_write(self, it);
    }
    text_append(self->output, "\n", 1);
}

tenon_status preprocess(const char *source, const tenon_header *headers, size_t header_count,
                        text *output)
{
    preprocessor *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    self->headers = headers;
    self->header_count = header_count;
    self->output = output;
    if (!setjmp(self->escape))
        run(self, source);
    const tenon_status status = self->status;
    state_release(self);
    free(self);
    return status == TENON_OK && output->failed ? FAIL_NO_MEMORY() : status;
}
