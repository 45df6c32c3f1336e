#include "lang/token/literal.h"

#include "base/ascii.h"

#include <stdint.h>
#include <string.h>

/* Reads up to `most` digits, of a base up to 16. */
static uint32_t read_digits(const char **at, const char *end, unsigned base, size_t most)
{
    static const char digits[] = "0123456789abcdef";
    uint32_t value = 0;
    for (const char *digit;
         most > 0 && *at < end && (digit = memchr(digits, ascii_lower(**at), base)); --most, ++*at)
        value = value * base + (uint32_t)(digit - digits);
    return value;
}

static void add_byte(text *to, uint32_t value)
{
    text_append(to, &(char){(char)value}, 1);
}

static void add_utf8(text *to, uint32_t point)
{
    static const uint32_t marks[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    add_byte(to, marks[more] | point >> 6 * more);
    while (more-- > 0)
        add_byte(to, 0x80 | (point >> 6 * more & 0x3f));
}

/* `*at` is just past a backslash. */
static void add_escape(text *to, const char **at, const char *end)
{
    static const char letters[] = "abefnrtv", values[] = "\a\b\033\f\n\r\t\v";
    if (**at >= '0' && **at <= '7') {
        add_byte(to, read_digits(at, end, 8, 3));
        return;
    }
    const char letter = *(*at)++;
    const char *known = memchr(letters, letter, sizeof letters - 1);
    if (letter == 'x')
        add_byte(to, read_digits(at, end, 16, SIZE_MAX));
    else if (letter == 'u' || letter == 'U')
        add_utf8(to, read_digits(at, end, 16, letter == 'u' ? 4 : 8));
    else
        text_append(to, known ? &values[known - letters] : &letter, 1);
}

bool literal_read(span *rest, text *value)
{
    if (rest->length == 0 || *rest->start != '"')
        return false;
    const char *at = rest->start + 1, *end = rest->start + rest->length;
    while (at < end && *at != '"' && *at != '\n') {
        const char c = *at++;
        if (c == '\\' && at < end)
            add_escape(value, &at, end);
        else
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
