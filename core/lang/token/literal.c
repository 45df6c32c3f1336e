#include "lang/token/literal.h"

#include <string.h>

/* `*at` is just past a backslash. */
static char read_escape(const char **at, const char *end)
{
    if (**at < '0' || **at > '7') {
        const char letter = *(*at)++;
        return (char)(letter == 'n' ? '\n' : letter == 't' ? '\t' : letter);
    }
    unsigned value = 0;
    for (int digits = 0; digits < 3 && *at < end && **at >= '0' && **at <= '7'; ++digits)
        value = value * 8 + (unsigned)(*(*at)++ - '0');
    return (char)value;
}

bool literal_read(span *rest, text *value)
{
    if (rest->length == 0 || *rest->start != '"')
        return false;
    const char *at = rest->start + 1, *end = rest->start + rest->length;
    while (at < end && *at != '"' && *at != '\n') {
        char c = *at++;
        if (c == '\\' && at < end)
            c = read_escape(&at, end);
        text_append(value, &c, 1);
    }
    at += at < end;
    *rest = (span){at, (size_t)(end - at)};
    return true;
}

void literal_add(text *to, span value)
{
    text_add(to, "\"");
    for (size_t i = 0; i < value.length; ++i) {
        const unsigned char c = (unsigned char)value.start[i];
        if (c == '\n')
            text_add(to, "\\n");
        else if (c == '"' || c == '\\')
            text_add(to, "\\%c", c);
        else if (c < ' ' || c > '~' || c == '?') /* "?" could begin a trigraph */
            text_add(to, "\\%03o", c);
        else
            text_append(to, &c, 1);
    }
    text_add(to, "\"");
}
