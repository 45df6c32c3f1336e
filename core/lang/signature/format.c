#include "lang/signature/format.h"

#include "base/ascii.h"

#include <tenon/kernel/types.h>

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* ---- Reading ---- */

static int read_number(const char **at)
{
    if (**at == '*') {
        ++*at;
        return FORMAT_STAR;
    }
    int value = ascii_is_digit(**at) ? 0 : FORMAT_ABSENT;
    for (; ascii_is_digit(**at); ++*at)
        value = value > FORMAT_MAX_WIDTH ? value : 10 * value + (**at - '0');
    return value;
}

static unsigned read_length(const char **at)
{
    static const struct {
        const char *modifier;
        unsigned bytes;
    } lengths[] = {{"hh", 1}, {"h", 2}, {"ll", 8}, {"l", 8}, {"j", 8}, {"z", 8}, {"t", 8}, {"", 4}};
    size_t i = 0;
    while (strncmp(*at, lengths[i].modifier, strlen(lengths[i].modifier)) != 0)
        ++i;
    *at += strlen(lengths[i].modifier);
    return lengths[i].bytes;
}

static conversion_kind kind_of(char letter, unsigned bytes)
{
    if (!letter)
        return CONVERSION_UNKNOWN;
    if (strchr("diouxX", letter))
        return strchr("di", letter) ? CONVERSION_SIGNED : CONVERSION_UNSIGNED;
    if (strchr("aAeEfFgG", letter))
        return bytes >= 4 ? CONVERSION_REAL : CONVERSION_UNKNOWN;
    if (bytes != 4)
        return CONVERSION_UNKNOWN;
    return letter == 'c'   ? CONVERSION_CHARACTER
           : letter == 's' ? CONVERSION_STRING
           : letter == '%' ? CONVERSION_PERCENT
                           : CONVERSION_UNKNOWN;
}

conversion format_read_conversion(const char *percent)
{
    conversion it = {.precision = FORMAT_ABSENT};
    const char *at = percent + 1;
    for (; *at && strchr("-+ #0", *at); ++at) {
        if (!strchr(it.flags, *at))
            it.flags[strlen(it.flags)] = *at;
    }
    it.width = read_number(&at);
    if (*at == '.') {
        ++at;
        it.precision = read_number(&at);
        it.precision = it.precision == FORMAT_ABSENT ? 0 : it.precision;
    }
    it.bytes = read_length(&at);
    it.letter = *at;
    it.kind = kind_of(it.letter, it.bytes);
    if (it.kind == CONVERSION_PERCENT && at != percent + 1)
        it.kind = CONVERSION_UNKNOWN;
    it.end = at + (*at != '\0');
    return it;
}

/* ---- Printing ---- */

typedef struct record_reader {
    const char *text;
    size_t text_bytes;
    const uint64_t *next, *end; /* the arguments */
} record_reader;

static uint64_t take_word(record_reader *from)
{
    return from->next < from->end ? *from->next++ : 0;
}

static int take_size(record_reader *from, int written, int if_absent)
{
    const int size = written == FORMAT_STAR     ? (int32_t)take_word(from)
                     : written == FORMAT_ABSENT ? if_absent
                                                : written;
    return size > FORMAT_MAX_WIDTH    ? FORMAT_MAX_WIDTH
           : size < -FORMAT_MAX_WIDTH ? -FORMAT_MAX_WIDTH
                                      : size;
}

/* Devices disagree on the sign of a NaN, so none is shown. */
static double real_of(uint64_t word)
{
    double wide = 0;
    float narrow = 0;
    memcpy(&wide, &word, sizeof wide);
    memcpy(&narrow, &(uint32_t){(uint32_t)word}, sizeof narrow);
    const double value = word >> 32 == TN_MESSAGES_FLOAT_MARK_ ? (double)narrow : wide;
    return isnan(value) ? fabs(value) : value;
}

/* The C library is given a format made here from the checked parts, and never the author's own. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void add_conversion(text *to, const conversion *it, record_reader *from)
{
    const bool is_integer = it->kind == CONVERSION_SIGNED || it->kind == CONVERSION_UNSIGNED;
    char format[32];
    (void)snprintf(format, sizeof format, "%%%s*.*%s%c", it->flags, is_integer ? "ll" : "",
                   it->letter);
    const int width = take_size(from, it->width, 0);
    const int precision = take_size(from, it->precision, -1);
    const uint64_t word = take_word(from);
    if (is_integer)
        text_add(to, format, width, precision, (unsigned long long)word);
    else if (it->kind == CONVERSION_REAL)
        text_add(to, format, width, precision, real_of(word));
    else if (it->kind == CONVERSION_CHARACTER)
        text_add(to, format, width, -1, (int)(unsigned char)word);
    else
        text_add(to, format, width, precision, word < from->text_bytes ? from->text + word : "");
}
#pragma GCC diagnostic pop

void format_record(text *to, const uint64_t *words, uint64_t count)
{
    const uint64_t text_words = count > 0 ? words[count - 1] : 0;
    if (text_words == 0 || text_words >= count)
        return;
    record_reader from = {(const char *)words, text_words * sizeof *words, words + text_words,
                          words + count - 1};
    if (from.text[from.text_bytes - 1] != '\0')
        return;

    /* The decimal point is the C locale's, whatever the application has chosen. */
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t chosen = uselocale(plain);
    const char *at = from.text;
    for (const char *percent; (percent = strchr(at, '%'));) {
        const conversion it = format_read_conversion(percent);
        text_append(to, at, (size_t)(percent - at) + (it.kind == CONVERSION_PERCENT));
        if (it.kind != CONVERSION_PERCENT && it.kind != CONVERSION_UNKNOWN)
            add_conversion(to, &it, &from);
        at = it.end;
    }
    text_append(to, at, strlen(at));
    (void)uselocale(chosen);
    if (plain)
        freelocale(plain);
}
