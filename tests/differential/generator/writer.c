#include "writer.h"

#include <stdio.h>
#include <string.h>

static uint64_t state;
static char strings[1 << 24], source[1 << 20];
static size_t strings_used, source_used;
static int line_count, depth;

void writer_start(uint64_t seed)
{
    /* Scrambled, so that neighbouring seeds share no run of choices. */
    state = support_random(&seed);
    strings_used = source_used = 0;
    line_count = depth = 0;
}

uint64_t random_bits(void)
{
    return support_random(&state);
}

int below(int limit)
{
    return (int)(random_bits() % (uint64_t)limit);
}

int between(int least, int most)
{
    return least + below(most - least + 1);
}

bool one_in(int count)
{
    return below(count) == 0;
}

const char *one_word_of(const char *words)
{
    int count = 1;
    for (const char *at = words; *at; ++at)
        count += *at == '|';
    for (int skipped = below(count); skipped > 0; --skipped)
        words += strcspn(words, "|") + 1;
    return text("%.*s", (int)strcspn(words, "|"), words);
}

__attribute__((format(printf, 1, 0))) static const char *keep(const char *format, va_list args)
{
    char *kept = strings + strings_used;
    strings_used += (size_t)vsnprintf(kept, sizeof strings - strings_used, format, args) + 1;
    assert_true(strings_used < sizeof strings);
    return kept;
}

const char *text(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *kept = keep(format, args);
    va_end(args);
    return kept;
}

void line(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *words = keep(format, args);
    va_end(args);
    depth -= *words == '}';
    source_used += (size_t)snprintf(source + source_used, sizeof source - source_used, "%*s%s\n",
                                    4 * depth, "", words);
    assert_true(source_used < sizeof source);
    depth += *words && words[strlen(words) - 1] == '{';
    ++line_count;
}

int next_line_number(void)
{
    return line_count + 1;
}

const char *written_source(void)
{
    return source;
}
