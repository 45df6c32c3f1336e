#include "lang/entry/lexeme.h"

#include "base/ascii.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_BLANK_LINES = 4
};

static void skip(span *rest, size_t count)
{
    rest->start += count;
    rest->length -= count;
}

static uint32_t skip_blanks(span *rest)
{
    uint32_t count = 0;
    for (; rest->length > 0 && ascii_is_space(*rest->start); ++count)
        skip(rest, 1);
    return count;
}

static span take_token_or_literal(span *rest)
{
    const span from = *rest;
    span taken = token_next(rest);
    if (!span_is(taken, "\"") && !span_is(taken, "'"))
        return taken;
    const size_t room = (size_t)(from.start + from.length - taken.start);
    while (taken.length < room && taken.start[taken.length] != *taken.start)
        taken.length += taken.start[taken.length] == '\\' ? 2 : 1;
    taken.length = taken.length < room ? taken.length + 1 : room;
    skip(rest, taken.length - 1);
    return taken;
}

/* Follows `# 12 "file"`, which names the place of the next line. */
static bool follow_marker(span line, lexeme *place)
{
    (void)token_accept(&line, "#");
    (void)token_accept(&line, "line");
    const span number = token_next(&line);
    if (number.length == 0 || !ascii_is_digit(*number.start))
        return false;
    place->line = 0;
    for (size_t i = 0; i < number.length; ++i)
        place->line = place->line * 10 + (uint32_t)(number.start[i] - '0');
    const span file = take_token_or_literal(&line);
    if (file.length > 0)
        place->file = file;
    return true;
}

bool lexeme_is_one_of(const lexeme *it, const char *characters)
{
    return it->spelling.length == 1 && *it->spelling.start &&
           strchr(characters, *it->spelling.start);
}

/* `next` carries the place and the depth from one lexeme to the following. */
static tenon_status read_line(span line, lexeme *next, text *array)
{
    if (span_is(token_peek(line), "#")) {
        if (follow_marker(line, next))
            return TENON_OK;
        (void)skip_blanks(&line);
        next->spelling = line;
        text_append(array, next, sizeof *next);
        line.length = 0;
    }
    for (next->gap = skip_blanks(&line); line.length > 0; next->gap = skip_blanks(&line)) {
        next->spelling = take_token_or_literal(&line);
        if (lexeme_is_one_of(next, ")]}") && next->depth-- == 0)
            return TENON_FAIL(lexeme_blame(next), "this bracket closes nothing");
        text_append(array, next, sizeof *next);
        next->depth += lexeme_is_one_of(next, "([{");
    }
    ++next->line;
    return TENON_OK;
}

static tenon_status read_lines(span rest, text *array)
{
    lexeme next = {.line = 1, .file = span_of("")};
    while (rest.length > 0) {
        const char *newline = memchr(rest.start, '\n', rest.length);
        const span line = {rest.start, newline ? (size_t)(newline - rest.start) : rest.length};
        skip(&rest, line.length + (newline != NULL));
        TRY(read_line(line, &next, array));
    }
    if (next.depth > 0)
        return TENON_FAIL(lexeme_blame(&next), "the source ends inside a bracket");
    next.spelling = span_of("");
    text_append(array, &next, sizeof next);
    return TENON_OK;
}

tenon_status lexemes_read(span preprocessed, lexemes *read)
{
    text array = {0};
    const tenon_status status = read_lines(preprocessed, &array);
    if (status) {
        text_release(&array);
        return status;
    }
    const size_t count = array.length / sizeof(lexeme);
    read->first = (void *)text_take(&array);
    if (!read->first)
        return FAIL_NO_MEMORY();
    read->end = read->first + count - 1;
    return TENON_OK;
}

lexeme *lexemes_find(lexemes in, const char *spelling)
{
    for (lexeme *it = in.first; it < in.end; ++it) {
        if (lexeme_is(it, spelling))
            return it;
    }
    return NULL;
}

lexeme *lexeme_seek(lexeme *at, uint32_t depth, const char *spelling)
{
    while (at->spelling.length > 0 && !(at->depth <= depth && lexeme_is(at, spelling)))
        ++at;
    return at;
}

bool lexeme_is(const lexeme *it, const char *spelling)
{
    return span_is(it->spelling, spelling);
}

bool lexeme_begins_with(const lexeme *it, const char *prefix)
{
    const size_t length = strlen(prefix);
    return it->spelling.length > length && memcmp(it->spelling.start, prefix, length) == 0;
}

bool lexeme_is_directive(const lexeme *it)
{
    return it->spelling.length > 1 && *it->spelling.start == '#';
}

bool lexeme_is_name(const lexeme *it)
{
    return it->spelling.length > 0 && ascii_is_word(*it->spelling.start) &&
           !ascii_is_digit(*it->spelling.start);
}

bool lexeme_is_among(const lexeme *it, span words)
{
    if (!lexeme_is_name(it) || words.length == 0 ||
        !memmem(words.start, words.length, it->spelling.start, it->spelling.length))
        return false;
    for (span word = token_next(&words); word.length > 0; word = token_next(&words)) {
        if (span_compare(word, it->spelling) == 0)
            return true;
    }
    return false;
}

tenon_status lexeme_blame(const lexeme *it)
{
    const span file =
        it->file.length >= 2 ? (span){it->file.start + 1, it->file.length - 2} : span_of("source");
    return TENON_FAIL(TENON_ERROR_COMPILE, "%.*s:%u: error: %s", SPAN_ARGS(file), it->line,
                      tenon_last_error());
}

static void move_to(lexeme_writer *writer, const lexeme *it)
{
    if (writer->line == 0 || writer->file.start != it->file.start || it->line < writer->line ||
        it->line - writer->line > MAX_BLANK_LINES) {
        text_add(writer->to, "\n#line %u %.*s\n", it->line, SPAN_ARGS(it->file));
        writer->file = it->file;
        writer->line = it->line;
    }
    for (; writer->line < it->line; ++writer->line)
        text_append(writer->to, "\n", 1);
}

void lexeme_write(lexeme_writer *writer, const lexeme *it)
{
    if (lexeme_is_directive(it)) {
        /* It needs a line of its own, and a condition may hide the #line directives after it. */
        writer->line = 0;
        move_to(writer, it);
        text_append(writer->to, it->spelling.start, it->spelling.length);
        text_append(writer->to, "\n", 1);
        writer->line = 0;
        return;
    }
    move_to(writer, it);
    for (uint32_t i = 0; i < it->gap; ++i)
        text_append(writer->to, " ", 1);
    if (it->serial)
        text_add(writer->to, "tn_shared_%u_", it->serial);
    else if (lexeme_is_among(it, writer->renamed))
        text_add(writer->to, "tn_own_");
    text_append(writer->to, it->spelling.start, it->spelling.length);
}

void lexemes_write(lexeme_writer *writer, lexemes run)
{
    for (const lexeme *it = run.first; it < run.end; ++it)
        lexeme_write(writer, it);
}
