/* Offsets are added in the kernel itself. Behind a wrapper, some compilers give all groups the same
 * copy of a shared array. */
#include "lang/entry/offset_kernel.h"

#include "base/error.h"
#include "lang/entry/statement.h"
#include "lang/signature/scope.h"

enum {
    BODY_DEPTH = 1,
    FOLD_SPACE_WORDS = 1024
};

/* ---- Parameters ---- */

static bool is_result(lexemes parameter)
{
    for (const lexeme *it = parameter.first; it + 1 < parameter.end; ++it) {
        if (lexeme_begins_with(it, RESULT_PREFIX))
            return true;
    }
    return false;
}

/* Some compilers give all the items of a group one copy of a struct argument, so a value that the
 * kernel may assign to gets a variable of its own. */
static bool is_assignable(lexemes parameter)
{
    return parameter.end - parameter.first >= 2 && !lexemes_find(parameter, "const");
}

static void declare_parameter(lexeme_writer *writer, lexemes parameter, unsigned index)
{
    if (lexemes_find(parameter, "*")) {
        lexemes_write(writer, (lexemes){parameter.first, parameter.end - 1});
        text_add(writer->to, " tn_base_%u_0, uint64_t tn_offset_%u_0", index, index);
    } else if (is_result(parameter)) {
        for (unsigned place = 0; place < 3; ++place)
            text_add(writer->to, " __global uint8_t *tn_base_%u_%u, uint64_t tn_offset_%u_%u,",
                     index, place, index, place);
        text_add(writer->to, " uint64_t tn_ticket_%u", index);
    } else if (is_assignable(parameter)) {
        lexemes_write(writer, (lexemes){parameter.first, parameter.end - 1});
        text_add(writer->to, " tn_value_%u", index);
    } else {
        lexemes_write(writer, parameter);
    }
}

static void add_place(text *to, unsigned index, unsigned place)
{
    text_add(to, "(__global void *)((TN_ADDRESS)tn_base_%u_%u + tn_offset_%u_%u)", index, place,
             index, place);
}

/* Declares the parameter as the user wrote it. The promise of `restrict` stays with the base. */
static void rebuild_parameter(lexeme_writer *writer, lexemes parameter, unsigned index)
{
    const bool is_pointer = lexemes_find(parameter, "*");
    const bool is_value = !is_pointer && !is_result(parameter);
    if (is_value && !is_assignable(parameter))
        return;
    text_add(writer->to, " __attribute__((unused)) ");
    for (const lexeme *it = parameter.first; it < parameter.end; ++it) {
        if (!lexeme_is_among(it, span_of("restrict __restrict __restrict__")))
            lexeme_write(writer, it);
    }
    if (is_value) {
        text_add(writer->to, " = tn_value_%u;", index);
        return;
    }
    text_add(writer->to, is_pointer ? " = " : " = {");
    for (unsigned place = 0; place < (is_pointer ? 1U : 3U); ++place) {
        add_place(writer->to, index, place);
        text_add(writer->to, is_pointer ? ";" : ", ");
    }
    if (!is_pointer)
        text_add(writer->to, "tn_ticket_%u};", index);
}

/* Writes from the opening parenthesis to the start of the body's own statements. */
static tenon_status write_head(lexeme_writer *writer, lexeme *open, lexeme *close)
{
    bool reduces = false;
    unsigned index = 0;
    for (lexemes rest = {open + 1, close}; rest.first < rest.end; ++index) {
        const lexemes it = list_take(&rest);
        lexeme_write(writer, it.first - 1);
        if (lexemes_find(it, "*") && !lexemes_find(it, "__global"))
            return TENON_FAIL(lexeme_blame(open),
                              "the pointer parameter \"%.*s\" must be declared TN_GLOBAL",
                              SPAN_ARGS(it.end[-1].spelling));
        reduces |= is_result(it);
        declare_parameter(writer, it, index);
    }
    text_add(writer->to, reduces ? ", uint32_t tn_parts) {" : ") { enum { tn_parts = 0 };");
    if (reduces)
        text_add(writer->to, " __local uint64_t tn_fold_space[%d];", FOLD_SPACE_WORDS);
    index = 0;
    for (lexemes rest = {open + 1, close}; rest.first < rest.end; ++index)
        rebuild_parameter(writer, list_take(&rest), index);
    return TENON_OK;
}

/* ---- Shared arrays ---- */

/* The declaration round a TN_SHARED, with its semicolon. */
static lexemes declaration_round(lexeme *shared)
{
    lexemes it = {shared, lexeme_seek(shared, shared->depth, ";") + 1};
    while (lexeme_is_name(it.first - 1))
        --it.first;
    return it;
}

static bool is_member(const lexeme *name)
{
    return lexeme_is(name - 1, ".") ||
           (lexeme_is(name - 1, ">") && lexeme_is(name - 2, "-") && !lexeme_is(name - 3, "-"));
}

/* Renames all uses to the end of the block, so that in the outer scope it hides no other name. */
static void rename_in_block(lexeme *name, uint32_t serial)
{
    for (lexeme *it = name; it->depth >= name->depth; ++it) {
        if (span_compare(it->spelling, name->spelling) == 0 && !is_member(it))
            it->serial = serial;
    }
}

/* In each declarator, the name is the last word that stands in no bracket. */
static void rename_declared(lexemes declaration, uint32_t serial)
{
    lexeme *name = NULL;
    for (lexeme *it = declaration.first; it < declaration.end; ++it) {
        if (it->depth > declaration.first->depth)
            continue;
        if (lexeme_is_name(it) && !lexeme_is(it + 1, "("))
            name = it;
        else if (name && (lexeme_is(it, ",") || lexeme_is(it, ";")))
            rename_in_block(name, serial);
    }
}

/* One statement of the body, or several if their boundary is in doubt. */
static lexemes statement_at(lexeme *first, const lexeme *body_end)
{
    lexemes it = {first, first};
    while (it.end < body_end) {
        const lexeme *last = it.end++;
        if (last->depth == BODY_DEPTH && (lexeme_is(last, ";") || lexeme_is(last, "}")) &&
            !lexeme_is_among(it.end, span_of("else while")))
            break;
    }
    return it;
}

/* Shared arrays go just before their statement, where the kernel's earlier constants are known. */
static tenon_status write_statement(lexeme_writer *writer, lexemes statement, uint32_t *serial)
{
    lexemes rest = statement;
    for (lexeme *shared = NULL; (shared = lexemes_find(rest, "TN_SHARED"));) {
        const lexemes declaration = declaration_round(shared);
        if (declaration.end > statement.end && shared->depth > BODY_DEPTH)
            return TENON_FAIL(lexeme_blame(shared), "a TN_SHARED declaration lacks its semicolon");
        if (shared->depth > BODY_DEPTH) {
            rename_declared(declaration, ++*serial);
            shared->spelling = span_of("__local");
            lexemes_write(writer, declaration);
            for (lexeme *it = declaration.first; it + 1 < declaration.end; ++it)
                *it = (lexeme){.spelling = span_of(" "),
                               .file = it->file,
                               .line = it->line,
                               .depth = it->depth};
        } else {
            shared->spelling = span_of("__local");
        }
        rest.first = shared + 1;
    }
    lexemes_write(writer, statement);
    return TENON_OK;
}

tenon_status offset_write_kernel(lexeme_writer *writer, lexemes kernel)
{
    lexeme *open = lexeme_seek(kernel.first, 0, "(");
    lexeme *close = lexeme_seek(open, 0, ")");
    if (close + 2 >= kernel.end || !lexeme_is(close + 1, "{") || !lexeme_is(kernel.end - 1, "}"))
        return TENON_FAIL(lexeme_blame(kernel.first), "a kernel's body must follow its parameters");
    lexemes_write(writer, (lexemes){kernel.first, open});
    TRY(write_head(writer, open, close));

    uint32_t serial = 0;
    lexeme *const body_end = kernel.end - 1;
    for (lexemes statement = {close + 2, close + 2}; statement.end < body_end;) {
        statement = statement_at(statement.end, body_end);
        TRY(write_statement(writer, statement, &serial));
    }
    lexeme_write(writer, body_end);
    return TENON_OK;
}
