#include "lang/token/line.h"

#include "base/error.h"

#include <string.h>

typedef struct reader {
    const char *at;
    text *clean;
    size_t owed_newlines;
    bool unfinished;
} reader;

static void keep(reader *self, size_t count)
{
    if (self->clean)
        text_append(self->clean, self->at, count);
    self->at += count;
}

/* Compilers forgive blanks between the backslash and the newline. */
static bool skip_joint(reader *self)
{
    if (*self->at != '\\')
        return false;
    const char *after = self->at + 1 + strspn(self->at + 1, " \t");
    if (*after != '\n')
        return false;
    self->at = after + 1;
    ++self->owed_newlines;
    return true;
}

static void add_blank(reader *self)
{
    if (self->clean && self->owed_newlines == 0)
        text_append(self->clean, " ", 1);
    for (; self->clean && self->owed_newlines > 0; --self->owed_newlines)
        text_append(self->clean, "\n", 1);
}

/* One that is not closed ends with its line, as an apostrophe does after #error. */
static void keep_literal(reader *self)
{
    const char quote = *self->at;
    keep(self, 1);
    for (bool escaped = false; *self->at && *self->at != '\n';) {
        if (skip_joint(self))
            continue;
        const char c = *self->at;
        keep(self, 1);
        if (c == quote && !escaped)
            return;
        escaped = c == '\\' && !escaped;
    }
}

static void skip_block_comment(reader *self)
{
    const char *end = strstr(self->at + 2, "*/");
    self->unfinished = !end;
    const span comment = {self->at, end ? (size_t)(end + 2 - self->at) : strlen(self->at)};
    if (self->clean)
        self->owed_newlines += line_count_newlines(comment);
    self->at += comment.length;
    add_blank(self);
}

static void skip_line_comment(reader *self)
{
    for (self->at += strcspn(self->at, "\\\n"); *self->at == '\\';
         self->at += strcspn(self->at, "\\\n"))
        self->at += !skip_joint(self);
}

static void read_to_newline(reader *self)
{
    for (;;) {
        const bool owes = self->clean && self->owed_newlines > 0;
        keep(self, strcspn(self->at, owes ? "\n\"'/\\ \t" : "\n\"'/\\"));
        const char c = *self->at;
        if (c == '\0' || c == '\n')
            return;
        if (c == '"' || c == '\'') {
            keep_literal(self);
        } else if (c == '/' && self->at[1] == '*') {
            skip_block_comment(self);
        } else if (c == '/' && self->at[1] == '/') {
            skip_line_comment(self);
        } else if (c == ' ' || c == '\t') {
            add_blank(self);
            ++self->at;
        } else if (!skip_joint(self)) {
            keep(self, 1);
        }
    }
}

span line_read(const char *at, text *clean)
{
    reader self = {.at = at, .clean = clean};
    read_to_newline(&self);
    return (span){at, (size_t)(self.at - at) + (*self.at == '\n')};
}

bool line_is_unfinished(span line)
{
    reader self = {.at = line.start};
    read_to_newline(&self);
    return self.unfinished;
}

size_t line_count_newlines(span in)
{
    size_t count = 0;
    for (size_t i = 0; i < in.length; ++i)
        count += in.start[i] == '\n';
    return count;
}

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The empty last line keeps a backslash from joining what follows. */
static void normalise(text *contents)
{
    char *to = contents->data;
    const char *from = contents->data;
    if (strncmp(from, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        from += strlen(BYTE_ORDER_MARK);
    while (*from) {
        const size_t run = strcspn(from, "\r");
        to = (char *)memmove(to, from, run) + run;
        from += run;
        const size_t returns = strspn(from, "\r");
        from += returns;
        if (*from != '\n')
            to = (char *)memset(to, '\n', returns) + returns;
    }
    contents->length = (size_t)(to - contents->data);
    text_add(contents, "%s", contents->length > 0 && to[-1] == '\n' ? "\n" : "\n\n");
}

tenon_status line_normalise(text *contents, const char *name)
{
    text_append(contents, "", 0);
    if (contents->failed)
        return FAIL_NO_MEMORY();
    if (strlen(contents->data) != contents->length)
        return TENON_FAIL(TENON_ERROR_COMPILE,
                          "%s holds zero bytes, as UTF-16 does; save it as UTF-8", name);
    normalise(contents);
    return contents->failed ? FAIL_NO_MEMORY() : TENON_OK;
}
