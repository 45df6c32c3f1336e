/* The formats of tn_printf. The front end reads one to check and convert the arguments, and the
 * host reads it again to print a kernel's record. */
#ifndef CORE_LANG_SIGNATURE_FORMAT_H
#define CORE_LANG_SIGNATURE_FORMAT_H

#include "base/text.h"

#include <stdint.h>

enum {
    FORMAT_MAX_WIDTH = 1000 /* and precision */
};

/* A width or precision that is not a number. */
enum {
    FORMAT_ABSENT = -1,
    FORMAT_STAR = -2
};

typedef enum conversion_kind {
    CONVERSION_UNKNOWN,
    CONVERSION_PERCENT,
    CONVERSION_SIGNED,
    CONVERSION_UNSIGNED,
    CONVERSION_CHARACTER,
    CONVERSION_REAL,
    CONVERSION_STRING
} conversion_kind;

/* One conversion, such as %-8.3f. */
typedef struct conversion {
    conversion_kind kind;
    char letter;
    char flags[8];
    int width, precision; /* they stop growing just past FORMAT_MAX_WIDTH */
    unsigned bytes;       /* of an integer, by the length modifier */
    const char *end;
} conversion;

/* `percent` points at the percent sign, in a string. */
conversion format_read_conversion(const char *percent);

/* Appends what a record prints. Its text comes first: the format and then any strings that it may
 * print, each ending in a zero byte. Its last word is the number of words of text, and between the
 * two lies a word for each argument: an integer's value, a double's bits, or where a string begins.
 * The record is not trusted, since a kernel may have overwritten it. */
void format_record(text *to, const uint64_t *words, uint64_t count);

#endif
