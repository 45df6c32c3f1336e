#include "lang/preprocessor/piece.h"

#include "base/ascii.h"

#include <string.h>

enum {
    MAX_BLANK_LINES = 8
};

static bool is_word(char c)
{
    return ascii_is_word(c) || c == '$' || (unsigned char)c >= 0x80;
}

static size_t measure_number(const char *at)
{
    size_t length = 1;
    while (is_word(at[length]) || at[length] == '.' ||
           ((at[length] == '+' || at[length] == '-') && strchr("eEpP", at[length - 1])))
        ++length;
    return length;
}

/* 0 if there is none, or it is not closed. */
static size_t measure_literal(const char *at)
{
    const size_t prefix = strncmp(at, "u8", 2) == 0 ? 2 : *at == 'L' || *at == 'u' || *at == 'U';
    const char quote = at[prefix];
    if (quote != '"' && quote != '\'')
        return 0;
    size_t length = prefix + 1;
    while (at[length] && at[length] != quote)
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return at[length] ? length + 1 : 0;
}

static size_t measure_punctuator(const char *at)
{
    static const char *const longer[] = {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>",
                                         "<=",  ">=",  "==",  "!=", "&&", "||", "*=", "/=",
                                         "%=",  "+=",  "-=",  "&=", "^=", "|=", "##"};
    for (size_t i = 0; i < sizeof longer / sizeof *longer; ++i) {
        if (*at == *longer[i] && strncmp(at, longer[i], strlen(longer[i])) == 0)
            return strlen(longer[i]);
    }
    return 1;
}

static piece measure(const char *at)
{
    size_t length = measure_literal(at);
    if (length > 0)
        return (piece){.spelling = {at, length}, .kind = PIECE_LITERAL};
    if (ascii_is_digit(at[*at == '.']))
        return (piece){.spelling = {at, measure_number(at)}, .kind = PIECE_NUMBER};
    while (is_word(at[length]))
        ++length;
    if (length > 0)
        return (piece){.spelling = {at, length}, .kind = PIECE_NAME};
    return (piece){.spelling = {at, measure_punctuator(at)}, .kind = PIECE_OTHER};
}

piece *chain_add(preprocessor *self, chain *to, const piece *it)
{
    piece *copy = state_allocate(self, sizeof *copy);
    *copy = *it;
    copy->next = NULL;
    *(to->last ? &to->last->next : &to->first) = copy;
    return to->last = copy;
}

piece *pieces_read(preprocessor *self, const char *line, place at)
{
    chain read = {0};
    for (bool spaced = true; *line;) {
        if (ascii_is_space(*line)) {
            at.line += *line++ == '\n';
            spaced = true;
            continue;
        }
        piece next = measure(line);
        next.at = at;
        next.spaced = spaced;
        line += chain_add(self, &read, &next)->spelling.length;
        spaced = false;
    }
    return read.first;
}

piece *piece_from_scratch(preprocessor *self, piece_kind kind, const piece *model)
{
    const piece made = {.spelling = state_keep_scratch(self),
                        .at = model->at,
                        .kind = (uint8_t)kind,
                        .spaced = model->spaced};
    return chain_add(self, &(chain){0}, &made);
}

bool piece_is(const piece *it, const char *spelling)
{
    return it && span_is(it->spelling, spelling);
}

void pieces_spell(preprocessor *self, const piece *first, bool quoted)
{
    text_append(&self->scratch, "\"", quoted);
    for (const piece *it = first; it; it = it->next) {
        text_append(&self->scratch, " ", it != first && it->spaced);
        for (const char *c = it->spelling.start; c < it->spelling.start + it->spelling.length;
             ++c) {
            if (quoted && it->kind == PIECE_LITERAL && (*c == '"' || *c == '\\'))
                text_append(&self->scratch, "\\", 1);
            text_append(&self->scratch, c, 1);
        }
    }
    text_append(&self->scratch, "\"", quoted);
}

static void move_to(preprocessor *self, place at)
{
    place *now = &self->written;
    if (at.file.start != now->file.start || at.line < now->line ||
        at.line - now->line > MAX_BLANK_LINES) {
        text_add(self->output, "\n# %u %.*s\n", at.line, SPAN_ARGS(at.file));
        *now = at;
        self->previous = NULL;
    }
    for (; now->line < at.line; ++now->line) {
        text_append(self->output, "\n", 1);
        self->previous = NULL;
    }
}

/* Whether two that an expansion brought together could be read as one. */
static bool would_join(const piece *left, const piece *right)
{
    const char *end = left->spelling.start + left->spelling.length;
    return end != right->spelling.start && !strchr("()[]{},;", end[-1]) &&
           !strchr("()[]{},;", *right->spelling.start);
}

void piece_write(preprocessor *self, const piece *it)
{
    move_to(self, it->at);
    if (self->previous && (it->spaced || would_join(self->previous, it)))
        text_append(self->output, " ", 1);
    text_append(self->output, it->spelling.start, it->spelling.length);
    self->previous = it;
}

void piece_write_pragma(preprocessor *self, place at)
{
    const span words = state_keep_scratch(self);
    text_add(self->output, "\n# %u %.*s\n#pragma %s\n", at.line, SPAN_ARGS(at.file), words.start);
    self->written = (place){at.file, at.line + 1};
    self->previous = NULL;
}
