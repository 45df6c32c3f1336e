#include "tokens.h"

#include <string.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool continues_name(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c & 0x80;
}

static size_t literal_length(const char *start)
{
    const char *at = start + 1;
    while (*at && *at != *start)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return (size_t)(at - start) + (*at != '\0');
}

token token_at(const char *text)
{
    text += strspn(text, " \t\r\n\f\v");
    while (*text == '#' || (text[0] == '/' && text[1] == '/')) {
        text += strcspn(text, "\n");
        text += strspn(text, " \t\r\n\f\v");
    }
    if (*text == '"' || *text == '\'')
        return (token){text, literal_length(text)};
    size_t length = 0;
    while (continues_name(text[length]))
        ++length;
    if (length > 0 || !*text)
        return (token){text, length};
    const bool is_pair =
        text[1] && token_is_among((token){text, 2}, " << >> <= >= == != && || -> ");
    return (token){text, is_pair ? 2 : 1};
}

bool token_is(token it, const char *spelling)
{
    return strncmp(it.start, spelling, it.length) == 0 && spelling[it.length] == '\0';
}

bool token_is_among(token it, const char *words)
{
    for (const char *at = words; it.length > 0 && (at = strchr(at + 1, *it.start));) {
        if (at[-1] == ' ' && strncmp(at, it.start, it.length) == 0 && at[it.length] == ' ')
            return true;
    }
    return false;
}

bool token_is_name(token it)
{
    return continues_name(*it.start) && !is_digit(*it.start);
}
