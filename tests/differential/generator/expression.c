#include "expression.h"

#include "declaration.h"
#include "writer.h"

static int larger(int a, int b)
{
    return a > b ? a : b;
}

expression primary(const char *words, type it)
{
    return (expression){words, PRIMARY, it, value_bits(it)};
}

const char *operand(expression it, precedence least)
{
    return it.precedence < least ? text("(%s)", it.text) : it.text;
}

/* `bits` counts only for a signed result: an unsigned one may have wrapped. */
static expression bounded(const char *words, precedence level, type it, int bits)
{
    const bool is_known = !is_unsigned(it) && bits < value_bits(it);
    return (expression){words, level, it, is_known ? bits : value_bits(it)};
}

static expression binary(expression a, const char *sign, expression b, precedence level, type it,
                         int bits)
{
    return bounded(text("%s %s %s", operand(a, level), sign, operand(b, level + 1)), level, it,
                   bits);
}

static expression number(int value)
{
    return (expression){text("%d", value), value < 0 ? PREFIX : PRIMARY, I32, 30};
}

static expression masked(expression it, int bits)
{
    expression low = binary(it, "&", number((1 << bits) - 1), BIT_AND, promoted(it.type), bits);
    low.bits = bits;
    return low;
}

expression reduced(expression integer, int bits)
{
    if (integer.bits <= bits)
        return integer;
    const expression modulus = number((1 << bits) - (bits > 2 ? below(4) : 0));
    expression rest = binary(integer, "%", modulus, PRODUCT, promoted(integer.type), bits);
    rest.bits = bits;
    return rest;
}

expression within(expression it, const char *limit)
{
    return primary(text("WITHIN(%s, %s)", it.text, limit), promoted(it.type));
}

expression convertible(expression it, type to)
{
    if (!is_floating(it.type) || is_floating(to) || to == BOOL)
        return it;
    it = within(it, text("0x1p%d", value_bits(to)));
    return is_unsigned(to) ? primary(text("fabs(%s)", it.text), it.type) : it;
}

static expression cast(expression it, type to)
{
    const char *spelling = random_spelling(to);
    return bounded(text("(%s)%s", spelling, operand(convertible(it, to), PREFIX)), PREFIX, to,
                   is_floating(it.type) ? 64 : it.bits);
}

static bool can_overflow(type it)
{
    return it == I32 || it == I64;
}

static expression sum(expression a, expression b)
{
    const type it = common_type(a.type, b.type);
    if (can_overflow(it) && a.bits > value_bits(it) - 2)
        a = reduced(a, 29);
    if (can_overflow(it) && b.bits > value_bits(it) - 2)
        b = reduced(b, 29);
    return binary(a, one_word_of("+|-"), b, SUM, it, larger(a.bits, b.bits) + 1);
}

static expression product(expression a, expression b)
{
    const type it = common_type(a.type, b.type);
    if (can_overflow(it) && a.bits + b.bits >= value_bits(it)) {
        a = reduced(a, it == I32 ? 15 : 30);
        b = reduced(b, it == I32 ? 15 : 30);
    }
    return binary(a, "*", b, PRODUCT, it, a.bits + b.bits);
}

static expression quotient(expression a, expression b)
{
    /* OpenCL need not round a quotient of floats correctly. */
    if (common_type(a.type, b.type) == F32)
        b = cast(b, F64);
    const type it = common_type(a.type, b.type);
    if (is_floating(it))
        return binary(a, "/", b, PRODUCT, it, 0);
    /* Even, and not 0. */
    const expression even = binary(b, "&", number(-2), BIT_AND, promoted(b.type), 64);
    const expression divisor = binary(even, "|", number(2), BIT_OR, even.type, 64);
    return binary(a, one_word_of("/|%"), divisor, PRODUCT, it, a.bits);
}

static expression bitwise(expression a, expression b)
{
    const int which = below(3);
    const char *const signs[] = {"|", "^", "&"};
    return binary(a, signs[which], b, (precedence)(BIT_OR + which), common_type(a.type, b.type),
                  larger(a.bits, b.bits) + 1);
}

static expression shift(expression a, expression count)
{
    const type it = promoted(a.type);
    const int count_bits = it < I64 ? 5 : 6;
    const bool is_left = one_in(2);
    if (is_left && can_overflow(it))
        return binary(masked(a, it == I32 ? 15 : 30), "<<", masked(count, count_bits - 1), SHIFT,
                      it, value_bits(it) - 1);
    count = one_in(2) ? number(below(1 << count_bits)) : masked(count, count_bits);
    return binary(a, is_left ? "<<" : ">>", count, SHIFT, it, a.bits);
}

static expression comparison(expression a, expression b)
{
    switch (below(6)) {
    case 0:
        return binary(a, "&&", b, LOGICAL_AND, I32, 1);
    case 1:
        return binary(a, "||", b, LOGICAL_OR, I32, 1);
    case 2:
        return binary(a, one_word_of("==|!="), b, EQUALITY, I32, 1);
    default:
        /* Recent versions of clang refuse "a < b < c". */
        a = a.precedence == RELATION ? primary(operand(a, SHIFT), I32) : a;
        return binary(a, one_word_of("<|>|<=|>="), b, RELATION, I32, 1);
    }
}

static expression unary(expression a)
{
    const type it = promoted(a.type);
    const char sign = *one_word_of(is_floating(it) ? "-|-|+|!" : "-|-|+|!|~|~");
    if (sign == '-' && can_overflow(it) && a.bits >= value_bits(it))
        a = reduced(a, 30);
    const char *words = text("%c%s", sign, operand(a, PRIMARY));
    return sign == '!' ? bounded(words, PREFIX, I32, 1) : bounded(words, PREFIX, it, a.bits + 1);
}

static expression choice(expression a, expression b, int depth)
{
    const expression left = random_expression(depth), right = random_expression(0);
    return bounded(text("%s ? %s : %s", comparison(left, right).text, a.text, b.text), CONDITIONAL,
                   common_type(a.type, b.type), larger(a.bits, b.bits));
}

static expression size(int depth)
{
    const record *some = random_record();
    const char *words = some && one_in(5) ? text("sizeof(%s)", some->spelling)
                        : one_in(4)       ? text("sizeof(%s)", random_spelling(random_type()))
                                    : text("sizeof %s", operand(random_expression(depth), PRIMARY));
    return (expression){words, PREFIX, U64, 16};
}

/* A number for the type of an expression. */
static expression selection(int depth)
{
    return (expression){text("_Generic(%s, bool: 1, char: 2, unsigned char: 3, short: 4, int: 5, "
                             "unsigned: 6, long: 7, long long: 8, unsigned long: 9, float: 10, "
                             "double: 11, default: 12)",
                             random_expression(depth).text),
                        PRIMARY, I32, 4};
}

static expression after_comma(int depth)
{
    const expression ignored = random_expression(0), value = random_expression(depth);
    return (expression){text("((void)%s, %s)", operand(ignored, PREFIX), value.text), PRIMARY,
                        value.type, value.bits};
}

static const char *subscript(int length, int depth)
{
    if (one_in(depth > 0 ? 4 : 1))
        return text("[%d]", below(length));
    return text("[%s %% %d]", cast(random_integer(depth - 1), U32).text, length);
}

expression random_element(const object *whole, int depth, bool *in_union)
{
    const char *words = whole->name;
    for (const object *it = whole;;) {
        if (it->length)
            words = text("%s%s", words, subscript(it->length, depth));
        if (it->row_length)
            words = text("%s%s", words, subscript(it->row_length, depth));
        if (!it->record)
            return primary(words, it->type);
        if (in_union && it->record->is_union)
            *in_union = true;
        it = &it->record->members[below(it->record->member_count)];
        words = text("%s.%s", words, it->name);
    }
}

static const char *argument(const function *called, const object *parameter, int depth)
{
    if (parameter->record && one_in(3))
        return text("((%s)%s)", parameter->spelling, initialiser(parameter, true));
    if (parameter->record)
        return text("%s(%s)", parameter->record->maker, random_integer(depth).text);
    const expression value = random_expression(depth);
    return (called->is_macro ? cast(value, parameter->type) : convertible(value, parameter->type))
        .text;
}

static expression call(const function *called, int depth)
{
    const char *list = called->table;
    for (int i = 0; i < called->parameter_count; ++i) {
        const char *next = argument(called, &called->parameters[i], depth);
        list = list ? text("%s, %s", list, next) : next;
    }
    return primary(text("%s(%s)", called->name, list ? list : ""), called->result);
}

static bool is_anything(const object *it)
{
    (void)it;
    return true;
}

static expression leaf(int depth)
{
    const object *variable = one_in(4) ? NULL : random_object(is_anything);
    return variable ? random_element(variable, depth, NULL) : random_constant();
}

static expression two_operands(int depth)
{
    const int which = below(12);
    expression (*const make)(int) = which < 3 ? random_integer : random_expression;
    const expression a = make(depth), b = make(below(depth + 1));
    if (which < 3)
        return which == 0 ? bitwise(a, b) : shift(a, b);
    if (which < 8)
        return which < 6 ? sum(a, b) : product(a, b);
    if (which < 11)
        return which < 10 ? quotient(a, b) : comparison(a, b);
    return choice(a, b, depth);
}

expression random_expression(int depth)
{
    if (depth <= 0 || one_in(6))
        return leaf(depth);
    const function *called = one_in(8) ? random_function() : NULL;
    if (called)
        return call(called, depth - 1);
    switch (below(20)) {
    case 0:
    case 1:
        return unary(random_expression(depth - 1));
    case 2:
    case 3: {
        const expression value = random_expression(depth - 1);
        return cast(value, random_type());
    }
    case 4:
        return one_in(5)   ? selection(depth - 1)
               : one_in(5) ? after_comma(depth - 1)
                           : size(depth - 1);
    case 5:
    case 6:
    case 7:
        return exact_call(depth - 1);
    default:
        return two_operands(depth - 1);
    }
}

expression random_integer(int depth)
{
    const expression it = random_expression(depth);
    return is_floating(it.type) ? cast(it, random_integer_type()) : it;
}

expression random_real(int depth)
{
    const expression it = random_expression(depth);
    return is_floating(it.type) ? it : cast(it, (type)between(F32, F64));
}
