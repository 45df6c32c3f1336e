/* A growable string. A failed allocation sets `failed`, so the writer need only check once, at the
 * end. */
#ifndef CORE_BASE_TEXT_H
#define CORE_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* All zero is empty. */
typedef struct text {
    char *data; /* null, or followed by a zero byte */
    size_t length, capacity;
    bool failed;
} text;

void text_append(text *to, const void *bytes, size_t size);
void text_add(text *to, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vadd(text *to, const char *format, va_list args) __attribute__((format(printf, 2, 0)));

/* Appends a string from outside, with control characters as \xNN so it cannot forge a line. */
void text_add_printable(text *to, const char *string);

/* Never null. */
const char *text_string(const text *from);

/* Hands the string to the caller, who frees it, and empties `from`. Null if memory ran out. */
char *text_take(text *from);

void text_release(text *it);

#endif
