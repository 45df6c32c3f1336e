#include "lang/signature/token.h"

#include "base/ascii.h"

#include <string.h>

span span_of(const char *string)
{
    return (span){string, strlen(string)};
}

int span_compare(span a, span b)
{
    const size_t common = a.length < b.length ? a.length : b.length;
    const int order = common > 0 ? memcmp(a.start, b.start, common) : 0;
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

bool span_is(span it, const char *string)
{
    return span_compare(it, span_of(string)) == 0;
}

static void skip(span *rest, size_t bytes)
{
    rest->start += bytes;
    rest->length -= bytes;
}

static void skip_spaces(span *rest)
{
    while (rest->length > 0 && ascii_is_space(*rest->start))
        skip(rest, 1);
}

span span_take_line(span *rest)
{
    const char *end = memchr(rest->start, '\n', rest->length);
    const span line = {rest->start, end ? (size_t)(end + 1 - rest->start) : rest->length};
    skip(rest, line.length);
    return line;
}

span_shown span_show(span it)
{
    skip_spaces(&it);
    while (it.length > 0 && ascii_is_space(it.start[it.length - 1]))
        --it.length;
    span_shown shown = {{0}};
    for (size_t i = 0; i < it.length && i < TOKEN_SHOWN_BYTES; ++i)
        shown.string[i] = (char)(it.start[i] >= ' ' && it.start[i] <= '~' ? it.start[i] : '?');
    if (it.length > TOKEN_SHOWN_BYTES)
        memcpy(shown.string + TOKEN_SHOWN_BYTES, "...", sizeof "...");
    return shown;
}

span token_next(span *rest)
{
    skip_spaces(rest);
    span token = {rest->start, 0};
    while (token.length < rest->length && ascii_is_word(token.start[token.length]))
        ++token.length;
    if (token.length == 0 && rest->length > 0)
        token.length = 1;
    skip(rest, token.length);
    return token;
}

span token_peek(span rest)
{
    return token_next(&rest);
}

bool token_accept(span *rest, const char *expected)
{
    span after = *rest;
    if (!span_is(token_next(&after), expected))
        return false;
    *rest = after;
    return true;
}

span token_take_until(span *rest, char delimiter)
{
    span taken = {rest->start, 0};
    for (ptrdiff_t depth = 0; taken.length < rest->length; ++taken.length) {
        const char c = taken.start[taken.length];
        if (c == delimiter && depth == 0)
            break;
        depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
    }
    skip(rest, taken.length);
    return taken;
}

bool token_take_list(span *rest, span *inside)
{
    if (!token_accept(rest, "("))
        return false;
    *inside = token_take_until(rest, ')');
    return token_accept(rest, ")");
}

bool token_is_name(span token)
{
    static const char *const keywords[] = {
        "const", "restrict", "volatile", "struct", "union",    "enum",  "void",   "char",
        "short", "int",      "long",     "signed", "unsigned", "float", "double", "_Complex"};
    if (token.length == 0 || token.length > TOKEN_MAX_NAME_BYTES || ascii_is_digit(*token.start))
        return false;
    for (size_t i = 0; i < token.length; ++i) {
        if (!ascii_is_word(token.start[i]))
            return false;
    }
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; ++i) {
        if (span_is(token, keywords[i]))
            return false;
    }
    return true;
}
