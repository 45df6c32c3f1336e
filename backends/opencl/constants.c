#include "constants.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_DEPTH = 64
};

typedef struct expression {
    const names *known;
    token next;
    int depth;
    bool failed;
} expression;

static bool accept(expression *it, const char *spelling)
{
    const bool found = token_is(it->next, spelling);
    if (found)
        it->next = token_after(it->next);
    return found;
}

static void expect(expression *it, const char *spelling)
{
    it->failed |= !accept(it, spelling);
}

static int64_t checked(expression *it, double value)
{
    it->failed |= !(value > -0x1p62 && value < 0x1p62);
    return it->failed ? 0 : (int64_t)value;
}

/* The size of the type that is named here, or 0 if none is. */
static double read_type(expression *it)
{
    double bytes = 0;
    for (double word; (word = names_type_bytes(it->known, it->next)) != 0;) {
        bytes = bytes != 0 && token_is(it->next, "int") ? bytes : word;
        it->next = token_after(it->next);
    }
    return bytes;
}

static const name *read_name(expression *it, bool is_tag)
{
    const name *found = names_find(it->known, it->next, is_tag);
    it->next = token_after(it->next);
    return found;
}

static int64_t read_size(expression *it)
{
    const bool is_enclosed = accept(it, "(");
    double bytes = read_type(it);
    if (bytes == 0) {
        const name *found = read_name(it, accept(it, "struct") || accept(it, "union"));
        bytes = found ? found->bytes : NAN;
    }
    if (is_enclosed)
        expect(it, ")");
    return checked(it, bytes);
}

static int64_t read_conditional(expression *it);

static int64_t read_operand(expression *it)
{
    if (accept(it, "sizeof"))
        return read_size(it);
    if (token_is_name(it->next)) {
        const name *found = read_name(it, false);
        return checked(it, found ? found->value : NAN);
    }
    if (accept(it, "(")) {
        const int64_t value = read_conditional(it);
        expect(it, ")");
        return value;
    }
    char *end;
    const double value = (double)strtoull(it->next.start, &end, 0);
    it->failed |= end == it->next.start;
    it->next = token_after(it->next);
    return checked(it, value);
}

/* Passes over a cast, if one is next. */
static bool accept_cast(expression *it)
{
    expression ahead = *it;
    if (!accept(&ahead, "(") || read_type(&ahead) == 0 || !accept(&ahead, ")"))
        return false;
    *it = ahead;
    return true;
}

static int64_t read_unary(expression *it)
{
    it->failed |= ++it->depth > MAX_DEPTH;
    const int64_t value = it->failed                           ? 0
                          : accept(it, "-")                    ? -read_unary(it)
                          : accept(it, "~")                    ? ~read_unary(it)
                          : accept(it, "!")                    ? !read_unary(it)
                          : accept(it, "+") || accept_cast(it) ? read_unary(it)
                                                               : read_operand(it);
    --it->depth;
    return value;
}

/* From 1 for the operator that binds least. 0 for a token that is no binary operator. */
static int precedence_of(token sign)
{
    static const char *const levels[] = {" || ",    " && ",        " | ",     " ^ ",   " & ",
                                         " == != ", " < > <= >= ", " << >> ", " + - ", " * / % "};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; ++i) {
        if (token_is_among(sign, levels[i]))
            return (int)i + 1;
    }
    return 0;
}

static double apply(token sign, int64_t a, int64_t b)
{
    if (token_is_among(sign, " << >> ") && (b < 0 || b > 62))
        return NAN;
    if (token_is_among(sign, " / % "))
        return b == 0 ? NAN : (double)(token_is(sign, "/") ? a / b : a % b);
    if (token_is_among(sign, " * << "))
        return (double)a * (double)(token_is(sign, "*") ? b : (int64_t)1 << b);
    const int64_t value = token_is(sign, "+")    ? a + b
                          : token_is(sign, "-")  ? a - b
                          : token_is(sign, ">>") ? a >> b
                          : token_is(sign, "&")  ? a & b
                          : token_is(sign, "|")  ? a | b
                          : token_is(sign, "^")  ? a ^ b
                          : token_is(sign, "&&") ? a && b
                          : token_is(sign, "||") ? a || b
                          : a < b                ? token_is_among(sign, " < <= != ")
                          : a > b                ? token_is_among(sign, " > >= != ")
                                                 : token_is_among(sign, " <= >= == ");
    return (double)value;
}

static int64_t read_binary(expression *it, int least_precedence)
{
    int64_t value = read_unary(it);
    while (!it->failed && precedence_of(it->next) >= least_precedence) {
        const token sign = it->next;
        it->next = token_after(sign);
        value = checked(it, apply(sign, value, read_binary(it, precedence_of(sign) + 1)));
    }
    return value;
}

static int64_t read_conditional(expression *it)
{
    const int64_t condition = read_binary(it, 1);
    if (it->failed || !accept(it, "?"))
        return condition;
    ++it->depth;
    const int64_t when_true = read_conditional(it);
    expect(it, ":");
    const int64_t when_false = read_conditional(it);
    --it->depth;
    return condition ? when_true : when_false;
}

double constant_value(const names *known, token first)
{
    expression it = {.known = known, .next = first};
    const int64_t value = read_conditional(&it);
    return it.failed || !token_is_among(it.next, " ] } , ; ") ? NAN : (double)value;
}
