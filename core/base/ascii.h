/* Character classes that, unlike those of <ctype.h>, do not depend on the application's locale. */
#ifndef CORE_BASE_ASCII_H
#define CORE_BASE_ASCII_H

#include <stdbool.h>

static inline bool ascii_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool ascii_is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

/* What a C identifier may hold. */
static inline bool ascii_is_word(char c)
{
    return ascii_is_digit(c) || ascii_is_lower(c) || ascii_is_upper(c) || c == '_';
}

static inline bool ascii_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char ascii_lower(char c)
{
    return (char)(ascii_is_upper(c) ? c - 'A' + 'a' : c);
}

static inline char ascii_upper(char c)
{
    return (char)(ascii_is_lower(c) ? c - 'a' + 'A' : c);
}

static inline bool ascii_equal_any_case(const char *a, const char *b)
{
    for (; *a && ascii_lower(*a) == ascii_lower(*b); ++a)
        ++b;
    return *a == *b;
}

#endif
