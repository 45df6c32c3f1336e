#include "output.h"

#include <inttypes.h>
#include <string.h>

/* The bytes in the character that starts here, or 0 if it is not valid UTF-8. */
static size_t character_length(const unsigned char *at, size_t room)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*at < 0x80)
        return 1;
    const size_t length = *at >= 0xf8 ? 0 : *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : *at >= 0xc0 ? 2 : 0;
    if (length == 0 || length > room)
        return 0;
    uint32_t code = *at & (0x7fU >> length);
    for (size_t i = 1; i < length; ++i) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < smallest[length] || code > 0x10ffff || is_surrogate ? 0 : length;
}

static void put_escaped(FILE *to, const char *string, size_t size, bool as_json)
{
    const unsigned char *at = (const unsigned char *)string;
    for (const unsigned char *end = at + size; at < end;) {
        const size_t length = character_length(at, (size_t)(end - at));
        const bool is_control =
            *at < ' ' || *at == 0x7f || (length == 2 && *at == 0xc2 && at[1] < 0xa0);
        if (length == 0 && as_json)
            fputs("\\ufffd", to);
        else if (length == 0 || is_control)
            fprintf(to, as_json ? "\\u%04x" : "\\x%02x", at[length == 2]);
        else if (as_json && (*at == '"' || *at == '\\'))
            fprintf(to, "\\%c", *at);
        else
            fwrite(at, 1, length, to);
        at += length ? length : 1;
    }
}

void print_safely(FILE *to, const char *string)
{
    put_escaped(to, string, strlen(string), false);
}

void print_lines(FILE *to, const char *indent, const char *message)
{
    do {
        const size_t length = strcspn(message, "\n");
        fputs(indent, to);
        put_escaped(to, message, length, false);
        fputc('\n', to);
        message += length + (message[length] == '\n');
    } while (*message);
}

static int depth;
static bool has_member;

static void put_quoted(const char *string, size_t size)
{
    putchar('"');
    put_escaped(stdout, string, size, true);
    putchar('"');
}

static void begin_value(const char *key)
{
    if (depth > 0)
        printf("%s\n%*s", has_member ? "," : "", 2 * depth, "");
    if (key) {
        put_quoted(key, strlen(key));
        fputs(": ", stdout);
    }
    has_member = true;
}

void json_open(const char *key, char bracket)
{
    begin_value(key);
    putchar(bracket);
    ++depth;
    has_member = false;
}

void json_close(char bracket)
{
    --depth;
    if (has_member)
        printf("\n%*s", 2 * depth, "");
    printf("%c%s", bracket, depth == 0 ? "\n" : "");
    has_member = true;
}

void json_string(const char *key, const char *value)
{
    begin_value(key);
    if (value)
        put_quoted(value, strlen(value));
    else
        fputs("null", stdout);
}

void json_words(const char *key, const char *list)
{
    begin_value(key);
    putchar('[');
    while (*list) {
        const size_t length = strcspn(list, ",");
        put_quoted(list, length);
        fputs(list[length] && list[length + 1] ? ", " : "", stdout);
        list += length + (list[length] == ',');
    }
    putchar(']');
}

void json_integer(const char *key, int64_t value)
{
    begin_value(key);
    printf("%" PRId64, value);
}

void json_boolean(const char *key, bool value)
{
    begin_value(key);
    fputs(value ? "true" : "false", stdout);
}

void json_error(const char *key, tenon_status status, const char *message)
{
    if (status == TENON_OK) {
        json_string(key, NULL);
        return;
    }
    json_open(key, '{');
    json_string("status", tenon_status_name(status));
    json_string("message", message);
    json_close('}');
}
