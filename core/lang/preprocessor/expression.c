#include "lang/preprocessor/expression.h"

#include "lang/token/number.h"

/* Arithmetic is done on the bits, so that overflow wraps. */
typedef struct value {
    uint64_t bits;
    bool is_unsigned;
} value;

typedef struct parser {
    workspace *space;
    size_t depth;
    const token *next;
    location at;
} parser;

/* `live` is false in an operand that is not evaluated. */
static value read_conditional(parser *self, bool live);

static _Noreturn void refuse(const parser *self, const token *it)
{
    if (!it)
        workspace_fail(self->space, self->at, "the condition ends too soon");
    workspace_fail(self->space, self->at, "a condition cannot hold %s there", it->word->text);
}

static bool accept(parser *self, unsigned wanted)
{
    const bool found = token_has(self->next, wanted);
    if (found)
        self->next = self->next->next;
    return found;
}

static void descend(parser *self)
{
    if (++self->depth > PREPROCESSOR_MAX_DEPTH)
        WORKSPACE_FAIL_LIMIT(self->space, self->at, "this is nested more than %d deep",
                             PREPROCESSOR_MAX_DEPTH);
}

static value read_primary(parser *self, bool live)
{
    const token *it = self->next;
    if (accept(self, '(')) {
        const value inside = read_conditional(self, live);
        if (!accept(self, ')'))
            refuse(self, self->next);
        return inside;
    }
    integer read = {0};
    if (!it || !(token_is_identifier(it) || integer_read(it->word, &read)))
        refuse(self, it);
    self->next = it->next;
    return (value){read.bits,
                   read.is_unsigned || (it->code == CODE_NUMBER && read.bits > INT64_MAX)};
}

static value read_unary(parser *self, bool live)
{
    const token *sign = self->next;
    if (!accept(self, '+') && !accept(self, '-') && !accept(self, '~') && !accept(self, '!'))
        return read_primary(self, live);
    descend(self);
    value operand = read_unary(self, live);
    --self->depth;
    if (sign->code == '!')
        return (value){!operand.bits, false};
    if (sign->code != '+')
        operand.bits = ~operand.bits + (sign->code == '-');
    return operand;
}

static value read_binary(parser *self, int least_precedence, bool live)
{
    for (value left = read_unary(self, live);;) {
        if (!self->next || code_precedence(self->next->code) < least_precedence)
            return left;
        const unsigned sign = self->next->code;
        self->next = self->next->next;
        const bool decided = (sign == CODE_OR && left.bits) || (sign == CODE_AND && !left.bits);
        const value right = read_binary(self, code_precedence(sign) + 1, live && !decided);
        if (live && (sign == '/' || sign == '%') && right.bits == 0)
            workspace_fail(self->space, self->at, "the condition divides by zero");
        const bool is_unsigned = left.is_unsigned || (right.is_unsigned && !code_is_shift(sign));
        left = (value){integer_apply(sign, left.bits, right.bits, is_unsigned),
                       is_unsigned && !code_gives_truth(sign)};
    }
}

static value read_conditional(parser *self, bool live)
{
    descend(self);
    value result = read_binary(self, 1, live);
    if (accept(self, '?')) {
        const value first = read_conditional(self, live && result.bits);
        if (!accept(self, ':'))
            refuse(self, self->next);
        const value second = read_conditional(self, live && !result.bits);
        result = (value){result.bits ? first.bits : second.bits,
                         first.is_unsigned || second.is_unsigned};
    }
    --self->depth;
    return result;
}

bool expression_is_true(workspace *space, const token *first, location at)
{
    parser reading = {.space = space, .next = first, .at = at};
    const value result = read_conditional(&reading, true);
    if (reading.next)
        refuse(&reading, reading.next);
    return result.bits != 0;
}
