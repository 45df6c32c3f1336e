#include "lang/entry/offset.h"

#include "base/error.h"
#include "lang/entry/offset_kernel.h"

#include <stdlib.h>

typedef struct rewriting {
    lexeme_writer writer;
    text omitted; /* words, with blanks between them */
} rewriting;

/* Reads "#pragma tenon VERB", and gives what follows. */
static bool is_order(const lexeme *it, const char *verb, span *rest)
{
    *rest = it->spelling;
    return token_accept(rest, "#") && token_accept(rest, "pragma") && token_accept(rest, "tenon") &&
           token_accept(rest, verb);
}

static void follow_directive(rewriting *state, const lexeme *directive)
{
    span rest;
    if (is_order(directive, "emit", &rest)) {
        text_add(state->writer.to, "\n#%.*s\n", SPAN_ARGS(rest));
        state->writer.line = 0;
    } else if (is_order(directive, "rename", &rest)) {
        state->writer.renamed = rest;
    } else if (is_order(directive, "omit", &rest)) {
        text_add(&state->omitted, " %.*s", SPAN_ARGS(rest));
    } else {
        lexeme_write(&state->writer, directive);
    }
}

/* A declaration at file scope ends in a semicolon, or in the body of a function. */
static lexemes declaration_at(lexeme *first, const lexeme *end)
{
    lexemes it = {first, first};
    bool is_function = false;
    while (it.end < end) {
        const lexeme *last = it.end++;
        if (last->depth > 0)
            continue;
        if (lexeme_is(last, ";") || (is_function && lexeme_is(last, "}")))
            break;
        if (lexeme_is(last, "{"))
            is_function = last > first && lexeme_is(last - 1, ")");
    }
    return it;
}

/* The last word outside brackets before the initialiser, the next declarator or the end. */
static const lexeme *name_declared(lexemes declarator)
{
    const lexeme *name = NULL;
    for (const lexeme *it = declarator.first; it < declarator.end; ++it) {
        if (it->depth > 0)
            continue;
        if (lexeme_is(it, "=") || lexeme_is(it, ","))
            break;
        if (lexeme_is_name(it) &&
            !lexeme_is_among(it, span_of("__attribute__ _Static_assert enum")))
            name = it;
    }
    return name;
}

static bool needs_omitted(const rewriting *state, lexemes declaration)
{
    const span words = {state->omitted.data, state->omitted.length};
    for (const lexeme *it = declaration.first; it < declaration.end; ++it) {
        if (lexeme_is_among(it, words))
            return true;
    }
    return false;
}

static void omit(rewriting *state, lexemes declaration, bool is_kernel)
{
    for (; declaration.first < declaration.end;
         declaration.first = lexeme_seek(declaration.first, 0, ",") + 1) {
        const lexeme *name = name_declared(declaration);
        if (name && is_kernel)
            text_add(state->writer.to, " typedef int tn_omitted_%.*s;", SPAN_ARGS(name->spelling));
        else if (name)
            text_add(&state->omitted, " %.*s", SPAN_ARGS(name->spelling));
    }
}

static bool is_constant_variable(lexemes declaration)
{
    const lexemes head = {declaration.first, lexeme_seek(declaration.first, 0, "=")};
    return head.end < declaration.end && lexemes_find(head, "const") && !lexemes_find(head, "*") &&
           !lexemes_find(head, "__constant") && !lexemes_find(head, "constant");
}

static tenon_status write_declaration(rewriting *state, lexemes declaration)
{
    if (lexeme_is(declaration.first, "TN_RECORD_STORAGE"))
        return TENON_OK;
    const bool is_kernel = lexeme_is(declaration.first, "__kernel");
    if (needs_omitted(state, declaration)) {
        omit(state, declaration, is_kernel);
        return TENON_OK;
    }
    if (is_kernel)
        return offset_write_kernel(&state->writer, declaration);
    const lexeme *shared = lexemes_find(declaration, "TN_SHARED");
    if (shared)
        return TENON_FAIL(lexeme_blame(shared),
                          "TN_SHARED declares an array in a kernel; a helper takes a TN_LOCAL "
                          "pointer to it");
    if (lexeme_is(declaration.end - 1, ";") && is_constant_variable(declaration))
        text_add(state->writer.to, " __constant ");
    lexemes_write(&state->writer, declaration);
    return TENON_OK;
}

static tenon_status write_source(rewriting *state, lexemes rest)
{
    while (rest.first < rest.end) {
        if (lexeme_is_directive(rest.first)) {
            follow_directive(state, rest.first++);
            continue;
        }
        const lexemes declaration = declaration_at(rest.first, rest.end);
        TRY(write_declaration(state, declaration));
        rest.first = declaration.end;
    }
    text_add(state->writer.to, "\n");
    return state->omitted.failed || state->writer.to->failed ? FAIL_NO_MEMORY() : TENON_OK;
}

tenon_status offset_rewrite(span preprocessed, text *image)
{
    lexemes source;
    TRY(lexemes_read(preprocessed, &source));
    /* The type in which a kernel adds offsets to its buffers. A backend may name another. */
    text_add(image, "#ifndef TN_ADDRESS\n#define TN_ADDRESS __global uint8_t *\n#endif\n");
    rewriting state = {.writer = {.to = image}};
    const tenon_status status = write_source(&state, source);
    text_release(&state.omitted);
    free(source.first);
    return status;
}
