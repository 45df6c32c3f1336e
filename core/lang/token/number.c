#include "lang/token/number.h"

#include "base/ascii.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool read_number(const char *start, integer *read)
{
    const bool is_binary = *start == '0' && ascii_lower(start[1]) == 'b';
    char *suffix = NULL;
    errno = 0;
    *read = (integer){.bits = strtoull(start + 2 * is_binary, &suffix, is_binary ? 2 : 0),
                      .is_decimal = *start != '0'};
    for (; *suffix && strchr("uUlL", *suffix); ++suffix) {
        read->is_unsigned |= ascii_lower(*suffix) == 'u';
        read->longs += ascii_lower(*suffix) == 'l';
    }
    return !errno && !*suffix;
}

static bool read_character(const char *start, integer *read)
{
    static const char letters[] = "abfnrtv\\'\"?", meanings[] = "\a\b\f\n\r\t\v\\'\"?";
    const char *at = start + 1, *end = at + 1;
    const char *letter = strchr(letters, at[1]);
    long value = (unsigned char)*at;
    if (*at == '\\' && letter) {
        value = (unsigned char)meanings[letter - letters];
        ++end;
    } else if (*at == '\\') {
        char *digits_end = NULL;
        value = strtol(at + 1 + (at[1] == 'x'), &digits_end, at[1] == 'x' ? 16 : 8);
        end = digits_end;
    }
    *read = (integer){.bits = (uint64_t)(int64_t)(int8_t)value};
    return *start == '\'' && strcmp(end, "'") == 0;
}

bool integer_read(const word *spelling, integer *read)
{
    if (spelling->code == CODE_CHARACTER)
        return spelling->length > 2 && read_character(spelling->text, read);
    return spelling->code == CODE_NUMBER && read_number(spelling->text, read);
}

static uint64_t shift_right(uint64_t bits, uint64_t count, bool is_unsigned)
{
    const uint64_t fill = !is_unsigned && bits > INT64_MAX ? UINT64_MAX : 0;
    return count < 64 ? ((bits ^ fill) >> count) ^ fill : fill;
}

static uint64_t divide(uint64_t a, uint64_t b, bool is_unsigned)
{
    if (b == 0)
        return 0;
    if (is_unsigned)
        return a / b;
    return b == UINT64_MAX ? 0 - a : (uint64_t)((int64_t)a / (int64_t)b);
}

uint64_t integer_apply(unsigned sign, uint64_t a, uint64_t b, bool is_unsigned)
{
    const bool less = is_unsigned ? a < b : (int64_t)a < (int64_t)b;
    /* clang-format off */
    switch (sign) {
    case CODE_OR: return a || b;
    case CODE_AND: return a && b;
    case '|': return a | b;
    case '^': return a ^ b;
    case '&': return a & b;
    case CODE_EQUAL: return a == b;
    case CODE_UNEQUAL: return a != b;
    case '<': return less;
    case '>': return !less && a != b;
    case CODE_AT_MOST: return less || a == b;
    case CODE_AT_LEAST: return !less;
    case CODE_LEFT_SHIFT: return b < 64 ? a << b : 0;
    case CODE_RIGHT_SHIFT: return shift_right(a, b, is_unsigned);
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return divide(a, b, is_unsigned);
    default: return a - divide(a, b, is_unsigned) * b;
    }
    /* clang-format on */
}
