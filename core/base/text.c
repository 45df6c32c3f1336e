#include "base/text.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(text *to, size_t more)
{
    if (to->failed || more > SIZE_MAX / 4 - to->length) {
        to->failed = true;
        return false;
    }
    if (to->length + more < to->capacity)
        return true;
    const size_t capacity = 2 * (to->length + more) + 64;
    char *data = realloc(to->data, capacity);
    if (!data) {
        to->failed = true;
        return false;
    }
    to->data = data;
    to->capacity = capacity;
    return true;
}

void text_append(text *to, const void *bytes, size_t size)
{
    if (!make_room(to, size))
        return;
    if (size > 0)
        memcpy(to->data + to->length, bytes, size);
    to->length += size;
    to->data[to->length] = '\0';
}

void text_vadd(text *to, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    const int size = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (size < 0 || !make_room(to, (size_t)size)) {
        to->failed = true;
        return;
    }
    vsnprintf(to->data + to->length, (size_t)size + 1, format, args);
    to->length += (size_t)size;
}

void text_add(text *to, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    text_vadd(to, format, args);
    va_end(args);
}

void text_add_printable(text *to, const char *string)
{
    for (const unsigned char *c = (const unsigned char *)string; *c; ++c) {
        if (*c < ' ' || *c == 0x7f)
            text_add(to, "\\x%02x", *c);
        else
            text_append(to, c, 1);
    }
}

const char *text_string(const text *from)
{
    return from->data ? from->data : "";
}

char *text_take(text *from)
{
    text_append(from, "", 0);
    char *data = from->data;
    if (from->failed) {
        free(data);
        data = NULL;
    }
    *from = (text){0};
    return data;
}

void text_release(text *it)
{
    free(it->data);
    *it = (text){0};
}
