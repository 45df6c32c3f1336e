#include "lang/token/token.h"

#include "base/ascii.h"

#include <string.h>

bool token_is(const token *it, const char *spelling)
{
    return it && word_is(it->word, spelling);
}

token *token_make(workspace *space, word *spelling, const token *model)
{
    token *made = WORKSPACE_NEW(space, token);
    *made = (token){.word = spelling,
                    .file = model->file,
                    .line = model->line,
                    .code = spelling->code,
                    .spaced = model->spaced,
                    .is_specific = model->is_specific};
    return made;
}

void tokens_link(token_list *to, token *it)
{
    it->next = NULL;
    it->previous = to->last;
    *(to->last ? &to->last->next : &to->first) = it;
    to->last = it;
}

token *tokens_add(workspace *space, token_list *to, const token *it)
{
    token *copy = WORKSPACE_NEW(space, token);
    *copy = *it;
    tokens_link(to, copy);
    return copy;
}

token_list tokens_read(workspace *space, const char *line, location at)
{
    token_list read = {0};
    token next = {.file = at.file, .line = at.line, .spaced = true};
    const char *const end = line + strlen(line);
    for (const char *start = line; line < end;) {
        if (ascii_is_space(*line)) {
            next.line += *line == '\n';
            start = *line++ == '\n' ? line : start;
            next.spaced = true;
            continue;
        }
        token_kind kind;
        const size_t length = token_measure((span){line, (size_t)(end - line)}, &kind);
        next.word = word_of(space, (span){line, length});
        next.code = next.word->code;
        next.column = line - start <= UINT8_MAX ? (uint16_t)(line - start) : 0;
        tokens_add(space, &read, &next);
        next.spaced = false;
        line += length;
    }
    return read;
}

void tokens_spell(text *to, const token *first, const token *end, bool quoted)
{
    text_append(to, "\"", quoted);
    for (const token *it = first; it != end; it = it->next) {
        text_append(to, " ", it != first && it->spaced);
        const bool escapes = quoted && (it->code == CODE_STRING || it->code == CODE_CHARACTER);
        for (const char *rest = it->word->text; *rest;) {
            const size_t plain = strcspn(rest, escapes ? "\"\\" : "");
            text_append(to, rest, plain);
            rest += plain;
            if (*rest)
                text_add(to, "\\%c", *rest++);
        }
    }
    text_append(to, "\"", quoted);
}

token *tokens_pair_brackets(token *first)
{
    /* Until it is closed, a bracket's partner is the open bracket round it. */
    token *open = NULL;
    for (token *it = first; it; it = it->next) {
        if (it->code == CODE_PRAGMA) {
            while (it->code != CODE_PRAGMA_END)
                it = it->next;
        } else if (it->code == '(' || it->code == '[' || it->code == '{') {
            it->partner = open;
            open = it;
        } else if (it->code == ')' || it->code == ']' || it->code == '}') {
            if (!token_has(open, it->code == ')' ? '(' : it->code == ']' ? '[' : '{'))
                return it;
            it->partner = open;
            open = open->partner;
            it->partner->partner = it;
        }
    }
    return open;
}
