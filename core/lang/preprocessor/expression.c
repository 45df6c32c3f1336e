#include "lang/preprocessor/expression.h"

#include "lang/preprocessor/expand.h"
#include "lang/preprocessor/piece.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Arithmetic is done on the bits, so that overflow wraps. */
typedef struct value {
    uint64_t bits;
    bool is_unsigned;
} value;

typedef struct parser {
    preprocessor *state;
    const piece *next;
    place at;
} parser;

typedef enum operation {
    OR,
    AND,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    EQUAL,
    UNEQUAL,
    LESS,
    GREATER,
    AT_MOST,
    AT_LEAST,
    LEFT,
    RIGHT,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    OPERATIONS
} operation;

static const struct {
    const char *spelling;
    int precedence;
} operations[OPERATIONS] = {{"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
                            {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
                            {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};

/* `live` is false in an operand that is not evaluated. */
static value read_conditional(parser *self, bool live);

static _Noreturn void refuse(const parser *self, const piece *it)
{
    if (!it)
        state_fail(self->state, self->at, "the condition ends too soon");
    state_fail(self->state, self->at, "a condition cannot hold %.*s there",
               SPAN_ARGS(it->spelling));
}

static bool accept(parser *self, const char *spelling)
{
    const bool found = piece_is(self->next, spelling);
    if (found)
        self->next = self->next->next;
    return found;
}

static value read_number(const parser *self, const piece *it)
{
    const char *const start = it->spelling.start;
    const bool is_binary = it->spelling.length > 2 && *start == '0' && strchr("bB", start[1]);
    char *suffix = NULL;
    errno = 0;
    const uint64_t bits = strtoull(start + 2 * is_binary, &suffix, is_binary ? 2 : 0);
    const size_t length = it->spelling.length - (size_t)(suffix - start);
    if (errno || strspn(suffix, "uUlL") < length)
        refuse(self, it);
    return (value){bits, bits > INT64_MAX || strcspn(suffix, "uU") < length};
}

static value read_character(const parser *self, const piece *it)
{
    static const char letters[] = "abfnrtv\\'\"?", meanings[] = "\a\b\f\n\r\t\v\\'\"?";
    const char *at = it->spelling.start + 1;
    const char *letter = strchr(letters, at[1]);
    const char *end = at + 1;
    char *digits_end = NULL;
    long code = (unsigned char)*at;
    if (*at == '\\' && letter) {
        code = (unsigned char)meanings[letter - letters];
        ++end;
    } else if (*at == '\\') {
        code = strtol(at + 1 + (at[1] == 'x'), &digits_end, at[1] == 'x' ? 16 : 8);
        end = digits_end;
    }
    if (at[-1] != '\'' || end + 1 != it->spelling.start + it->spelling.length)
        refuse(self, it);
    return (value){(uint64_t)(int64_t)(int8_t)code, false};
}

static value read_primary(parser *self, bool live)
{
    const piece *it = self->next;
    if (accept(self, "(")) {
        const value inside = read_conditional(self, live);
        if (!accept(self, ")"))
            refuse(self, self->next);
        return inside;
    }
    if (!it || it->kind == PIECE_OTHER)
        refuse(self, it);
    self->next = it->next;
    if (it->kind == PIECE_NAME)
        return (value){0};
    return it->kind == PIECE_NUMBER ? read_number(self, it) : read_character(self, it);
}

static value read_unary(parser *self, bool live)
{
    const piece *sign = self->next;
    if (!accept(self, "+") && !accept(self, "-") && !accept(self, "~") && !accept(self, "!"))
        return read_primary(self, live);
    state_descend(self->state, self->at);
    value operand = read_unary(self, live);
    --self->state->depth;
    if (piece_is(sign, "!"))
        return (value){!operand.bits, false};
    if (!piece_is(sign, "+"))
        operand.bits = ~operand.bits + piece_is(sign, "-");
    return operand;
}

static uint64_t shift(value left, value count, bool leftwards)
{
    const bool backwards = !count.is_unsigned && count.bits > INT64_MAX;
    const uint64_t by = backwards ? 0 - count.bits : count.bits;
    const uint64_t fill = !left.is_unsigned && left.bits > INT64_MAX ? UINT64_MAX : 0;
    if (leftwards != backwards)
        return by < 64 ? left.bits << by : 0;
    return by < 64 ? ((left.bits ^ fill) >> by) ^ fill : fill;
}

static uint64_t divide(uint64_t a, uint64_t b, bool is_unsigned)
{
    if (b == 0)
        return 0;
    if (is_unsigned)
        return a / b;
    return b == UINT64_MAX ? 0 - a : (uint64_t)((int64_t)a / (int64_t)b);
}

static value apply(operation which, value left, value right)
{
    const uint64_t a = left.bits, b = right.bits;
    const bool is_unsigned = left.is_unsigned || right.is_unsigned;
    const bool less = is_unsigned ? a < b : (int64_t)a < (int64_t)b;
    const uint64_t quotient = divide(a, b, is_unsigned);
    const value results[OPERATIONS] = {
        [OR] = {a || b, false},
        [AND] = {a && b, false},
        [BIT_OR] = {a | b, is_unsigned},
        [BIT_XOR] = {a ^ b, is_unsigned},
        [BIT_AND] = {a & b, is_unsigned},
        [EQUAL] = {a == b, false},
        [UNEQUAL] = {a != b, false},
        [LESS] = {less, false},
        [GREATER] = {!less && a != b, false},
        [AT_MOST] = {less || a == b, false},
        [AT_LEAST] = {!less, false},
        [LEFT] = {shift(left, right, true), left.is_unsigned},
        [RIGHT] = {shift(left, right, false), left.is_unsigned},
        [ADD] = {a + b, is_unsigned},
        [SUBTRACT] = {a - b, is_unsigned},
        [MULTIPLY] = {a * b, is_unsigned},
        [DIVIDE] = {quotient, is_unsigned},
        [REMAINDER] = {a - quotient * b, is_unsigned},
    };
    return results[which];
}

static value read_binary(parser *self, int least_precedence, bool live)
{
    for (value left = read_unary(self, live);;) {
        operation which = OR;
        while (which < OPERATIONS && !piece_is(self->next, operations[which].spelling))
            ++which;
        if (which == OPERATIONS || operations[which].precedence < least_precedence)
            return left;
        self->next = self->next->next;
        const bool decided = (which == OR && left.bits) || (which == AND && !left.bits);
        const value right = read_binary(self, operations[which].precedence + 1, live && !decided);
        if (live && which >= DIVIDE && right.bits == 0)
            state_fail(self->state, self->at, "the condition divides by zero");
        left = apply(which, left, right);
    }
}

static value read_conditional(parser *self, bool live)
{
    state_descend(self->state, self->at);
    value result = read_binary(self, 1, live);
    if (accept(self, "?")) {
        const value first = read_conditional(self, live && result.bits);
        if (!accept(self, ":"))
            refuse(self, self->next);
        const value second = read_conditional(self, live && !result.bits);
        result = (value){result.bits ? first.bits : second.bits,
                         first.is_unsigned || second.is_unsigned};
    }
    --self->state->depth;
    return result;
}

bool expression_is_true(preprocessor *self, const piece *first, place at)
{
    parser reading = {self, expand_list(self, first, true), at};
    const value result = read_conditional(&reading, true);
    if (reading.next)
        refuse(&reading, reading.next);
    return result.bits != 0;
}
