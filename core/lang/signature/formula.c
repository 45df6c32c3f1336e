#include "lang/signature/formula.h"

#include "lang/signature/type.h"

#include <inttypes.h>
#include <stdio.h>

typedef enum operation {
    ARGUMENT,
    CONSTANT,
    CHOICE,
    MINIMUM,
    MAXIMUM,
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    LESS,
    MORE,
    AT_MOST,
    AT_LEAST,
    LEFT_SHIFT,
    RIGHT_SHIFT,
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
} operators[OPERATIONS] = {
    [OR] = {"||", 1},          [AND] = {"&&", 2},      [EQUAL] = {"==", 3},
    [UNEQUAL] = {"!=", 3},     [LESS] = {"<", 4},      [MORE] = {">", 4},
    [AT_MOST] = {"<=", 4},     [AT_LEAST] = {">=", 4}, [LEFT_SHIFT] = {"<<", 5},
    [RIGHT_SHIFT] = {">>", 5}, [ADD] = {"+", 6},       [SUBTRACT] = {"-", 6},
    [MULTIPLY] = {"*", 7},     [DIVIDE] = {"/", 7},    [REMAINDER] = {"%", 7}};

/* ---- Reading ---- */

typedef struct reader {
    span rest;
    const signature *kernel;
    formula_list *list;
} reader;

static tenon_status read_choice(reader *self);

static tenon_status refuse(const reader *self, const char *expected)
{
    return TENON_FAIL(TENON_ERROR_SIGNATURE, "expected %s before \"%s\"", expected,
                      span_show(self->rest).string);
}

static tenon_status expect(reader *self, const char *spelling)
{
    return token_accept(&self->rest, spelling) ? TENON_OK : refuse(self, spelling);
}

/* The last operand is what was read last. Each of the others is given as the list's count just
 * after it was read, and `third` is 0 if there are only two. */
static tenon_status add_operation(reader *self, operation what, uint32_t first, uint32_t third)
{
    const uint32_t next = self->list->count + 1;
    const formula made = {.operation = (uint8_t)what,
                          .operands = {(uint16_t)(next - first), 1, third ? next - third : 0}};
    return ARRAY_PUSH(*self->list, made);
}

static tenon_status read_number(reader *self, int64_t *value)
{
    const span digits = token_peek(self->rest);
    bool is_number = digits.length > 0;
    *value = 0;
    for (size_t i = 0; is_number && i < digits.length; ++i)
        is_number = digits.start[i] >= '0' && digits.start[i] <= '9' &&
                    !__builtin_mul_overflow(*value, 10, value) &&
                    !__builtin_add_overflow(*value, digits.start[i] - '0', value);
    if (!is_number)
        return refuse(self, "a number");
    token_next(&self->rest);
    return TENON_OK;
}

/* Goes from a struct to the member, or the member's element, that follows a dot. */
static tenon_status read_member(reader *self, formula *argument)
{
    const type_info *whole = type_find(argument->type);
    uint32_t i = 0;
    while (i < whole->member_count && !token_accept(&self->rest, whole->member[i].name))
        ++i;
    if (i == whole->member_count)
        return refuse(self, "a member");
    const type_member *member = &whole->member[i];
    const uint32_t size = type_find(member->type)->size_bytes;
    const uint32_t end = i + 1 < whole->member_count ? member[1].offset_bytes : whole->size_bytes;
    int64_t index = 0;
    if (token_accept(&self->rest, "[")) {
        TRY(read_number(self, &index));
        if (index >= (end - member->offset_bytes) / size)
            return refuse(self, "an index within the array");
        TRY(expect(self, "]"));
    }
    argument->type = member->type;
    argument->offset_bytes += member->offset_bytes + (uint32_t)index * size;
    return TENON_OK;
}

static bool is_integer(tenon_type it)
{
    return it == TENON_I8 || it == TENON_I16 || it == TENON_I32 || it == TENON_I64 ||
           it == TENON_U8 || it == TENON_U16 || it == TENON_U32 || it == TENON_U64;
}

static tenon_status read_argument(reader *self)
{
    const span name = token_peek(self->rest);
    const parameter *found = signature_find(self->kernel, name);
    if (!found || found->layout.kind != TENON_PARAMETER_VALUE)
        return refuse(self, "a scalar or struct parameter");
    token_next(&self->rest);
    formula made = {
        .operation = ARGUMENT, .offset_bytes = found->layout.offset_bytes, .type = found->type};
    while (token_accept(&self->rest, "."))
        TRY(read_member(self, &made));
    if (!is_integer(made.type))
        return refuse(self, "an integer");
    made.name = (span){name.start, (size_t)(self->rest.start - name.start)};
    return ARRAY_PUSH(*self->list, made);
}

/* What follows the opening parenthesis of tn_min or tn_max. */
static tenon_status read_call(reader *self, operation what)
{
    TRY(read_choice(self));
    const uint32_t first = self->list->count;
    TRY(expect(self, ","));
    TRY(read_choice(self));
    TRY(expect(self, ")"));
    return add_operation(self, what, first, 0);
}

static tenon_status read_operand(reader *self)
{
    span after = self->rest;
    const span first = token_next(&after);
    const bool is_minimum = span_is(first, "tn_min");
    if ((is_minimum || span_is(first, "tn_max")) && token_accept(&after, "(")) {
        self->rest = after;
        return read_call(self, is_minimum ? MINIMUM : MAXIMUM);
    }
    if (token_accept(&self->rest, "(")) {
        TRY(read_choice(self));
        return expect(self, ")");
    }
    if (token_accept(&self->rest, "-")) {
        TRY(ARRAY_PUSH(*self->list, (formula){.operation = CONSTANT}));
        const uint32_t zero = self->list->count;
        TRY(read_operand(self));
        return add_operation(self, SUBTRACT, zero, 0);
    }
    if (token_is_name(first))
        return read_argument(self);
    formula made = {.operation = CONSTANT};
    TRY(read_number(self, &made.constant));
    return ARRAY_PUSH(*self->list, made);
}

static tenon_status read_binary(reader *self, int least_precedence)
{
    TRY(read_operand(self));
    for (;;) {
        const span next = token_peek(self->rest);
        operation what = OR;
        while (what < OPERATIONS && !span_is(next, operators[what].spelling))
            ++what;
        if (what == OPERATIONS || operators[what].precedence < least_precedence)
            return TENON_OK;
        token_next(&self->rest);
        const uint32_t first = self->list->count;
        TRY(read_binary(self, operators[what].precedence + 1));
        TRY(add_operation(self, what, first, 0));
    }
}

static tenon_status read_choice(reader *self)
{
    TRY(read_binary(self, 1));
    if (!token_accept(&self->rest, "?"))
        return TENON_OK;
    const uint32_t condition = self->list->count;
    TRY(read_choice(self));
    const uint32_t if_true = self->list->count;
    TRY(expect(self, ":"));
    TRY(read_choice(self));
    return add_operation(self, CHOICE, condition, if_true);
}

tenon_status formula_read(span *rest, const signature *kernel, formula_list *list)
{
    /* This also bounds the recursion, here and in the evaluation. */
    if (rest->length > FORMULA_MAX_BYTES)
        return TENON_FAIL(TENON_ERROR_SIGNATURE, "it is longer than the limit of %d bytes",
                          FORMULA_MAX_BYTES);
    reader self = {*rest, kernel, list};
    TRY(read_choice(&self));
    *rest = self.rest;
    return TENON_OK;
}

/* ---- Evaluating ---- */

#define LOAD(type, from) (*(type *)memcpy(&(type){0}, from, sizeof(type)))

static inline formula_value load(const formula *argument, const uint8_t *block)
{
    const uint8_t *from = block + argument->offset_bytes;
    if (argument->type == TENON_I64)
        return LOAD(int64_t, from);
    switch (argument->type) {
    case TENON_I8:
        return LOAD(int8_t, from);
    case TENON_I16:
        return LOAD(int16_t, from);
    case TENON_I32:
        return LOAD(int32_t, from);
    case TENON_U8:
        return *from;
    case TENON_U16:
        return LOAD(uint16_t, from);
    case TENON_U32:
        return LOAD(uint32_t, from);
    default:
        return LOAD(uint64_t, from);
    }
}

static bool divide(operation what, formula_value a, formula_value b, formula_value *value)
{
    if (b == 0 || (b == -1 && __builtin_sub_overflow(0, a, value)))
        return false;
    *value = what == DIVIDE ? a / b : a % b;
    return true;
}

static bool shift(operation what, formula_value a, formula_value b, formula_value *value)
{
    if (b < 0 || b > 63)
        return false;
    *value = a >> b;
    return what == RIGHT_SHIFT || !__builtin_mul_overflow(a, (formula_value)1 << b, value);
}

static bool compare(operation what, formula_value a, formula_value b)
{
    if (a == b)
        return what == EQUAL || what == AT_MOST || what == AT_LEAST;
    return what == UNEQUAL ||
           (a < b ? what == LESS || what == AT_MOST : what == MORE || what == AT_LEAST);
}

static inline bool apply(operation what, formula_value a, formula_value b, formula_value *value)
{
    switch (what) {
    case MULTIPLY:
        return !__builtin_mul_overflow(a, b, value);
    case ADD:
        return !__builtin_add_overflow(a, b, value);
    case SUBTRACT:
        return !__builtin_sub_overflow(a, b, value);
    case DIVIDE:
    case REMAINDER:
        return divide(what, a, b, value);
    case LEFT_SHIFT:
    case RIGHT_SHIFT:
        return shift(what, a, b, value);
    case MINIMUM:
    case MAXIMUM:
        *value = (a < b) == (what == MINIMUM) ? a : b;
        return true;
    default:
        *value = what == AND || what == OR ? b != 0 : compare(what, a, b);
        return true;
    }
}

static bool evaluate_operation(const formula *it, const uint8_t *block, formula_value *value);

/* Most operands are arguments and constants, which so cost no call. */
static inline bool evaluate(const formula *it, const uint8_t *block, formula_value *value)
{
    if (it->operation > CONSTANT)
        return evaluate_operation(it, block, value);
    *value = it->operation == CONSTANT ? it->constant : load(it, block);
    return *value <= INT64_MAX;
}

static bool evaluate_operation(const formula *it, const uint8_t *block, formula_value *value)
{
    formula_value a = 0, b = 0;
    if (!evaluate(it - it->operands[0], block, &a))
        return false;
    if (it->operation == CHOICE)
        return evaluate(it - it->operands[a ? 2 : 1], block, value);
    if (it->operation == (a ? OR : AND)) {
        *value = a != 0;
        return true;
    }
    return evaluate(it - it->operands[1], block, &b) && apply(it->operation, a, b, value);
}

bool formula_evaluate(const formula *it, const uint8_t *block, formula_value *value)
{
    return evaluate(it, block, value);
}

bool formula_has_narrow_arguments(const formula *it, const uint8_t *block)
{
    for (size_t i = 0; i < 3; ++i) {
        if (it->operands[i] && !formula_has_narrow_arguments(it - it->operands[i], block))
            return false;
    }
    const formula_value value = it->operation == ARGUMENT ? load(it, block) : 0;
    return value >= INT32_MIN && value <= INT32_MAX;
}

void formula_add_arguments(text *to, const formula *it, const uint8_t *block)
{
    for (size_t i = 0; i < 3; ++i) {
        if (it->operands[i])
            formula_add_arguments(to, it - it->operands[i], block);
    }
    if (it->operation != ARGUMENT)
        return;
    char head[TOKEN_SHOWN_BYTES + sizeof ", ... = "];
    snprintf(head, sizeof head, ", %s = ", span_show(it->name).string);
    const formula_value value = load(it, block);
    if (!strstr(text_string(to), head))
        text_add(to, "%s%s%" PRIu64, head, value < 0 ? "-" : "",
                 (uint64_t)(value < 0 ? -value : value));
}

/* ---- Flattening ---- */

static bool flatten_product(const formula *it, int64_t *coefficient, sum *flat)
{
    if (it->operation == MULTIPLY)
        return flatten_product(it - it->operands[0], coefficient, flat) &&
               flatten_product(it - it->operands[1], coefficient, flat);
    if (it->operation == CONSTANT)
        return !__builtin_mul_overflow(*coefficient, it->constant, coefficient);
    if (it->operation != ARGUMENT || (it->type != TENON_I64 && it->type != TENON_I32) ||
        flat->count == SUM_MAX_FACTORS)
        return false;
    flat->factors[flat->count++] = (sum_factor){.offset_bytes = (uint16_t)it->offset_bytes,
                                                .is_narrow = it->type == TENON_I32};
    return true;
}

static bool flatten_sum(const formula *it, int64_t coefficient, sum *flat)
{
    if (it->operation == ADD || it->operation == SUBTRACT)
        return flatten_sum(it - it->operands[0], coefficient, flat) &&
               flatten_sum(it - it->operands[1], it->operation == ADD ? coefficient : -coefficient,
                           flat);
    const uint32_t first = flat->count;
    if (!flatten_product(it, &coefficient, flat))
        return false;
    if (flat->count == first)
        return !__builtin_add_overflow(flat->constant, coefficient, &flat->constant);
    flat->factors[flat->count - 1].coefficient = (int32_t)coefficient;
    return coefficient != 0 && coefficient == (int32_t)coefficient;
}

bool formula_flatten(const formula *it, sum *flat)
{
    *flat = (sum){0};
    return flatten_sum(it, 1, flat);
}
