#include "lang/token/writer.h"

#include "base/ascii.h"

#include <string.h>

enum {
    MAX_BLANK_LINES = 8,
    MAX_BLANK_LINES_IN_ARGUMENTS = 256
};

typedef struct writer {
    workspace *space;
    text *to;
    bool has_macros;
    size_t parentheses;
    location at; /* as the reader of the text will count; no file if that is unknown */
    size_t line_start;
    const token *previous; /* on this line */
} writer;

static void end_line(writer *self)
{
    text_append(self->to, "\n", 1);
    self->line_start = self->to->length;
    self->previous = NULL;
    ++self->at.line;
}

static bool is_in_arguments(const writer *self)
{
    return self->has_macros && self->parentheses > 0 && self->at.file;
}

static void move_to(writer *self, location wanted)
{
    const uint32_t most = is_in_arguments(self) ? MAX_BLANK_LINES_IN_ARGUMENTS : MAX_BLANK_LINES;
    if (wanted.file == self->at.file && wanted.line - self->at.line <= most) {
        while (self->at.line < wanted.line)
            end_line(self);
    } else if (!is_in_arguments(self)) {
        text_add(self->to, "\n#line %u %s", wanted.line, wanted.file);
        end_line(self);
        self->at = wanted;
    }
}

/* Whether two tokens could be read as one if no blank stood between them. */
static bool could_join(const token *left, const token *right)
{
    static const char apart[] = "()[]{},;", operators[] = "+-*/%<>=!&|^~?:.#";
    const char end = left->word->text[left->word->length - 1], start = *right->word->text;
    if (strchr(apart, end) || strchr(apart, start))
        return false;
    if (left->code == CODE_NUMBER || (end == '.' && ascii_is_digit(start)))
        return true;
    return !strchr(operators, end) == !strchr(operators, start);
}

static void write_token(writer *self, const token *it)
{
    move_to(self, token_location(it));
    if (!self->previous || it->spaced || could_join(self->previous, it)) {
        const size_t column = self->to->length - self->line_start;
        const int least = self->previous != NULL;
        text_add(self->to, "%*s", it->column > column ? (int)(it->column - column) : least, "");
    }
    text_append(self->to, it->word->text, it->word->length);
    self->previous = it;
}

static void write_lines(writer *self, const char *lines)
{
    text_add(self->to, "\n%s", lines);
    end_line(self);
    self->at.file = NULL;
}

/* Gives the pragma's last token. */
static const token *write_pragma(writer *self, const token *pragma)
{
    const token *end = pragma;
    while (end->code != CODE_PRAGMA_END)
        end = end->next;
    text *words = self->space->scratch;
    tokens_spell(words, pragma->next, end, is_in_arguments(self));
    const char *spelt = workspace_keep(self->space, words);
    if (is_in_arguments(self))
        text_add(self->to, " _Pragma(%s) ", spelt);
    else
        write_lines(self, workspace_format(self->space, "#line %u %s\n#pragma %s", pragma->line,
                                           pragma->file, spelt));
    return end;
}

void tokens_write(workspace *space, text *to, const token *first, bool has_macros)
{
    writer self = {.space = space, .to = to, .has_macros = has_macros};
    for (const token *it = first; it; it = it->next) {
        if (it->code == CODE_PRAGMA)
            it = write_pragma(&self, it);
        else if (it->code == CODE_DIRECTIVES && it->word->length > 0)
            write_lines(&self, it->word->text);
        else if (it->word->length > 0)
            write_token(&self, it);
        self.parentheses += it->code == '(';
        self.parentheses -= it->code == ')' && self.parentheses > 0;
    }
    text_append(to, "\n", 1);
}
