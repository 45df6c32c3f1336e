#include "lang/token/scan.h"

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

static char byte_at(span text, size_t index)
{
    return (char)(index < text.length ? text.start[index] : '\0');
}

/* Compilers allow a dollar sign, and the letters of other scripts. */
static bool is_letter_or_digit(char c)
{
    return ascii_is_word(c) || c == '$' || (unsigned char)c >= 0x80;
}

static size_t measure_number(span text)
{
    size_t length = 1;
    for (char c; (c = byte_at(text, length)); ++length) {
        const bool is_sign = (c == '+' || c == '-') && strchr("eEpP", text.start[length - 1]);
        if (!is_letter_or_digit(c) && c != '.' && !is_sign)
            break;
    }
    return length;
}

/* 0 if there is no string or character here, or it is not closed on its line. */
static size_t measure_literal(span text, token_kind *kind)
{
    const char first = *text.start;
    const size_t prefix =
        first == 'u' && byte_at(text, 1) == '8' ? 2 : first == 'L' || first == 'u' || first == 'U';
    const char quote = byte_at(text, prefix);
    if (quote != '"' && quote != '\'')
        return 0;
    size_t length = prefix + 1;
    for (char c; (c = byte_at(text, length)) != quote; length += c == '\\' ? 2 : 1) {
        if (length >= text.length || c == '\n')
            return 0;
    }
    *kind = quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    return length + 1;
}

static size_t measure_punctuator(span text)
{
    static const char longer[][5] = {"%:%:", "<<=", ">>=", "...", "->", "++", "--", "<<",
                                     ">>",   "<=",  ">=",  "==",  "!=", "&&", "||", "*=",
                                     "/=",   "%=",  "+=",  "-=",  "&=", "^=", "|=", "##",
                                     "<%",   "%>",  "%:",  ":>",  "<:", "::"};
    /* C++ reads "<::" as "<" and "::", and in C nothing valid is spelt so. */
    if (byte_at(text, 1) == ':' && byte_at(text, 2) == ':')
        return 1;
    for (size_t i = 0; i < sizeof longer / sizeof *longer; ++i) {
        if (*text.start != longer[i][0] || byte_at(text, 1) != longer[i][1])
            continue;
        const size_t length = strlen(longer[i]);
        if (length <= text.length && memcmp(text.start, longer[i], length) == 0)
            return length;
    }
    return 1;
}

size_t token_measure(span text, token_kind *kind)
{
    size_t length = measure_literal(text, kind);
    if (length > 0)
        return length;
    if (ascii_is_digit(byte_at(text, *text.start == '.'))) {
        *kind = TOKEN_NUMBER;
        return measure_number(text);
    }
    while (is_letter_or_digit(byte_at(text, length)))
        ++length;
    *kind = length > 0 ? TOKEN_NAME : TOKEN_PUNCTUATOR;
    return length > 0 ? length : measure_punctuator(text);
}

span token_next(span *rest)
{
    skip_spaces(rest);
    token_kind kind;
    const span token = {rest->start, rest->length > 0 ? token_measure(*rest, &kind) : 0};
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
