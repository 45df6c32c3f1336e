/* Literals, and the macros of the standard headers. */
#include "expression.h"
#include "writer.h"

#include <inttypes.h>
#include <string.h>

/* The first type that holds the value, of those that C11 6.4.4.1 lists for the base and suffix. */
static type literal_type(int bits, bool is_decimal, const char *suffix)
{
    const bool has_u = strpbrk(suffix, "uU");
    type it = strpbrk(suffix, "lL") ? I64 : I32;
    while (value_bits(it) < bits || (is_unsigned(it) ? is_decimal && !has_u : has_u))
        ++it;
    return it;
}

static expression integer_literal(void)
{
    static const int edges[] = {7, 8, 15, 16, 31, 32, 33, 63, 64};
    const int bits = one_in(2) ? between(1, 6) : one_in(2) ? ONE_OF(edges) : between(1, 64);
    const uint64_t top = UINT64_C(1) << (bits - 1);
    const uint64_t value = top | ((top - 1) & (one_in(3) ? -(uint64_t)below(2) : random_bits()));
    const char *suffix = one_in(2) ? "" : one_word_of("u|U|l|L|ul|UL|lu|ll|LL|ull|ULL|LLU|uLL");
    const bool is_decimal = bits < 64 && one_in(2);
    const char *digits = is_decimal  ? text("%" PRIu64, value)
                         : one_in(6) ? text("0%" PRIo64, value)
                                     : text("0x%" PRIX64, value);
    return (expression){text("%s%s", digits, suffix), PRIMARY,
                        literal_type(bits, is_decimal, suffix), bits};
}

static expression integer_macro(void)
{
    static const char *const macros[TYPE_COUNT] = {
        [I32] = "CHAR_BIT|CHAR_MIN|CHAR_MAX|SCHAR_MIN|UCHAR_MAX|SHRT_MIN|USHRT_MAX|INT_MIN|INT_MAX|"
                "INT8_MIN|UINT8_MAX|INT16_MAX|UINT16_MAX|INT32_MIN|INT32_MAX|FLT_DIG|FLT_MANT_DIG|"
                "FLT_MIN_EXP|DBL_MANT_DIG|DBL_MAX_EXP|DBL_MIN_10_EXP|FLT_RADIX|true|false|0|"
                "INT8_C(7)|UINT16_C(9)",
        [U32] = "UINT_MAX|UINT32_MAX|UINT32_C(5)|UINT_LEAST32_MAX",
        [I64] = "LONG_MIN|LONG_MAX|LLONG_MIN|LLONG_MAX|INT64_MIN|INT64_MAX|PTRDIFF_MAX|INTMAX_MIN|"
                "INT64_C(3)",
        [U64] = "ULONG_MAX|ULLONG_MAX|UINT64_MAX|SIZE_MAX|UINTPTR_MAX|UINT64_C(1)|UINTMAX_C(12)",
    };
    const type it = (type)between(I32, U64);
    return primary(one_word_of(macros[it]), it);
}

expression integer_constant(void)
{
    if (one_in(12))
        return (expression){one_word_of("'a'|'0'|'\\n'|'\\0'|'\\377'|'\\x80'|'\\''|'\"'|'{'"),
                            PRIMARY, I32, 8};
    return one_in(5) ? integer_macro() : integer_literal();
}

static expression real_constant(void)
{
    const type it = (type)between(F32, F64);
    if (one_in(8))
        return primary(one_word_of(it == F32 ? "FLT_EPSILON|FLT_MAX|FLT_MIN|INFINITY|HUGE_VALF|NAN"
                                             : "DBL_EPSILON|DBL_MAX|DBL_MIN|HUGE_VAL|M_PI|M_E|"
                                               "M_SQRT2|M_LN2"),
                       it);
    const int whole = below(one_in(2) ? 4 : 1000), fraction = below(1000), power = between(-6, 6);
    const char *const forms[] = {
        text("%d.%d", whole, fraction), text("%d.", whole),
        text(".%d", fraction),          text("%d.5", whole),
        text("%de%+d", whole, power),   text("0x%x.%xp%d", whole, fraction, power)};
    const char *digits = ONE_OF(forms);
    return primary(text("%s%s", digits, it == F32 ? one_word_of("f|F") : ""), it);
}

expression random_constant(void)
{
    return one_in(3) ? real_constant() : integer_constant();
}

const char *preprocessor_condition(void)
{
    const char *left = integer_macro().text, *comparison = one_word_of("<|>|<=|>=|!=");
    const char *sign = one_word_of("|-|~");
    return text("%s %s %s%s", left, comparison, sign, integer_literal().text);
}
