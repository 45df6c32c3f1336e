#include "lang/signature/extent.h"

#include "base/ascii.h"

#include <string.h>

enum {
    MAX_PENDING = 64
};

/* Operators that wait for their right operand, and the operands so far. "<" and ">" are shifts. */
typedef struct evaluation {
    char operators[MAX_PENDING];
    int64_t values[MAX_PENDING + 1];
    size_t operator_count, value_count;
} evaluation;

static bool read_literal(span token, int64_t *value)
{
    static const char digits[] = "0123456789abcdef";
    if (token.length == 0 || !ascii_is_digit(*token.start))
        return false;
    while (strchr("ul", ascii_lower(token.start[token.length - 1])))
        --token.length;
    const bool hex = token.length > 2 && *token.start == '0' && ascii_lower(token.start[1]) == 'x';
    const int base = hex ? 16 : *token.start == '0' ? 8 : 10;
    *value = 0;
    for (size_t i = hex ? 2 : 0; i < token.length; ++i) {
        const char *digit = memchr(digits, ascii_lower(token.start[i]), (size_t)base);
        if (!digit)
            return false;
        *value = *value * base + (digit - digits);
        if (*value > INT32_MAX)
            return false;
    }
    return true;
}

static int precedence(char sign)
{
    return strchr("*/%", sign) ? 3 : strchr("+-", sign) ? 2 : strchr("<>", sign) ? 1 : 0;
}

static bool apply(char sign, int64_t *left, int64_t right)
{
    if (sign == '+' || sign == '-')
        *left += sign == '+' ? right : -right;
    else if (sign == '*')
        *left *= right;
    else if (*left < 0 || right < 0 || (precedence(sign) == 1 ? right > 30 : right == 0))
        return false;
    else if (precedence(sign) == 1)
        *left = sign == '<' ? *left << right : *left >> right;
    else
        *left = sign == '/' ? *left / right : *left % right;
    return *left >= -INT32_MAX && *left <= INT32_MAX;
}

/* Applies the waiting operators that bind at least as tightly as `level`. */
static bool settle(evaluation *it, int level)
{
    while (it->operator_count > 0 && precedence(it->operators[it->operator_count - 1]) >= level) {
        const int64_t right = it->values[--it->value_count];
        if (!apply(it->operators[--it->operator_count], &it->values[it->value_count - 1], right))
            return false;
    }
    return true;
}

static bool push(evaluation *it, char sign)
{
    if (it->operator_count == MAX_PENDING)
        return false;
    it->operators[it->operator_count++] = sign;
    return true;
}

static bool read_operand(span *rest, evaluation *it)
{
    while (token_accept(rest, "(")) {
        if (!push(it, '('))
            return false;
    }
    if (!read_literal(token_next(rest), &it->values[it->value_count++]))
        return false;
    while (token_accept(rest, ")")) {
        if (!settle(it, 1) || it->operator_count == 0)
            return false;
        --it->operator_count;
    }
    return true;
}

static bool read_operator(span *rest, evaluation *it)
{
    const span token = token_next(rest);
    const char sign = *token.start;
    const int level = sign ? precedence(sign) : 0;
    if (level == 0 || token.length != (level == 1 ? 2 : 1) || token.start[token.length - 1] != sign)
        return false;
    return settle(it, level) && push(it, sign);
}

bool extent_evaluate(span expression, uint32_t *extent)
{
    evaluation it = {0};
    bool valid = read_operand(&expression, &it);
    while (valid && token_peek(expression).length > 0)
        valid = read_operator(&expression, &it) && read_operand(&expression, &it);
    if (!valid || !settle(&it, 1) || it.operator_count > 0 || it.values[0] <= 0)
        return false;
    *extent = (uint32_t)it.values[0];
    return true;
}
