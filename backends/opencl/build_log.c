#include "build_log.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct place {
    const char *file; /* just after the opening quote in a directive, or null */
    unsigned long line;
} place;

/* What follows `prefix` and a number, or null if `text` does not begin so. */
static const char *after_number(const char *text, const char *prefix, unsigned long *number)
{
    const size_t length = strlen(prefix);
    if (strncmp(text, prefix, length) != 0 || !isdigit((unsigned char)text[length]))
        return NULL;
    char *end = NULL;
    *number = strtoul(text + length, &end, 10);
    return end;
}

static place place_of(const char *source, unsigned long image_line)
{
    place it = {0};
    for (; image_line > 1; --image_line) {
        const char *rest = after_number(source, "#line ", &it.line);
        if (!rest)
            ++it.line;
        else if (strncmp(rest, " \"", 2) == 0)
            it.file = rest + 2;
        source = strchr(source, '\n');
        if (!source)
            return (place){0};
        ++source;
    }
    return it;
}

static void write_place(FILE *to, place it)
{
    for (const char *at = it.file; *at && *at != '"' && *at != '\n'; ++at) {
        if (at[0] == '\\' && (at[1] == '\\' || at[1] == '"'))
            ++at;
        (void)fputc(*at, to);
    }
    (void)fprintf(to, ":%lu", it.line);
}

/* Writes the place or the one character that `log` begins with, and gives what follows. */
static const char *translate_next(FILE *to, const char *log, const char *source)
{
    unsigned long number = 0;
    const char *rest = after_number(log, "<kernel>:", &number);
    const place it = rest ? place_of(source, number) : (place){0};
    if (!it.file) {
        (void)fputc(*log, to);
        return log + 1;
    }
    write_place(to, it);
    /* The column counts in the expanded line, so it means nothing in the user's. */
    const char *after_column = after_number(rest, ":", &number);
    return after_column ? after_column : rest;
}

/* A variant repeats its kernel's lines, and so its errors. An error goes if its first line has come
 * before, and with it the lines up to the next error. */
static void drop_repeats(char *log)
{
    char *kept = log;
    bool is_repeat = false;
    for (const char *line = log; *line;) {
        const size_t text = strcspn(line, "\n"), length = text + (line[text] != '\0');
        if (memmem(line, length, "error:", strlen("error:")))
            is_repeat = memmem(log, (size_t)(kept - log), line, length) != NULL;
        if (!is_repeat)
            kept = (char *)memmove(kept, line, length) + length;
        line += length;
    }
    *kept = '\0';
}

char *build_log_translate(const char *log, const char *source)
{
    char *copy = NULL;
    size_t size = 0;
    FILE *to = open_memstream(&copy, &size);
    if (!to)
        return NULL;
    while (*log)
        log = translate_next(to, log, source);
    const bool failed = ferror(to);
    if (fclose(to) == 0 && !failed) {
        drop_repeats(copy);
        return copy;
    }
    free(copy);
    return NULL;
}
