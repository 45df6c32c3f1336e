#include "lang/library/builtin.h"

#include <string.h>

/* clang-format off */

#define CONSTANT(spelling, value) {.name = spelling, .kind = BUILTIN_CONSTANT, .detail = value}
#define TYPE(spelling, same) {.name = spelling, .kind = BUILTIN_TYPE, .detail = same}
#define MATHS(spelling, signature) {.name = spelling, .kind = BUILTIN_MATHS, .detail = signature}
#define DEFINED(spelling, signature, statements) \
    {.name = spelling, .kind = BUILTIN_MATHS, .detail = signature, .body = statements}
#define FIXED(spelling, result) {.name = spelling, .kind = BUILTIN_FIXED, .detail = result}
#define OWN(spelling, its_kind, does) \
    {.name = spelling, .kind = BUILTIN_##its_kind, .operation = OPERATION_##does}
#define TAKING(spelling, its_kind, does, letters) \
    {.name = spelling, .kind = BUILTIN_##its_kind, .operation = OPERATION_##does, .operands = letters}
#define COLLECTIVE(spelling, letters) \
    {.name = "tn_group_" spelling, .kind = BUILTIN_COLLECTIVE, .detail = letters}
#define BIT_COUNT(spelling) \
    {.name = spelling, .kind = BUILTIN_GENERIC, .detail = "int32_t", .operands = "w"}
#define WIDE(spelling, its_kind, letters, count) \
    {.name = spelling, .kind = BUILTIN_WIDE_##its_kind, .operands = letters, .width = count}

#define MAX_8 "127"
#define MAX_16 "32767"
#define MAX_32 "2147483647"
#define MAX_64 "9223372036854775807L"
#define UNSIGNED_MAX_8 "255"
#define UNSIGNED_MAX_16 "65535"
#define UNSIGNED_MAX_32 "4294967295U"
#define UNSIGNED_MAX_64 "18446744073709551615UL"
#define SIGNED_LIMITS(prefix, max) \
    CONSTANT(prefix "_MAX", max), CONSTANT(prefix "_MIN", "(-" max " - 1)")
#define LIMITS(prefix, bits) \
    SIGNED_LIMITS(prefix, MAX_##bits), CONSTANT("U" prefix "_MAX", UNSIGNED_MAX_##bits)
#define TYPES(prefix, bits) \
    TYPE(prefix "_t", "int" #bits "_t"), TYPE("u" prefix "_t", "uint" #bits "_t")

/* The values are those of 64-bit Linux. */
static const builtin constants_and_types[] = {
    /* <stdint.h> */
    LIMITS("INT8", 8), LIMITS("INT16", 16), LIMITS("INT32", 32), LIMITS("INT64", 64),
    LIMITS("INT_LEAST8", 8), LIMITS("INT_LEAST16", 16), LIMITS("INT_LEAST32", 32),
    LIMITS("INT_LEAST64", 64), LIMITS("INT_FAST8", 8), LIMITS("INT_FAST16", 64),
    LIMITS("INT_FAST32", 64), LIMITS("INT_FAST64", 64), LIMITS("INTPTR", 64), LIMITS("INTMAX", 64),
    SIGNED_LIMITS("PTRDIFF", MAX_64), SIGNED_LIMITS("SIG_ATOMIC", MAX_32),
    SIGNED_LIMITS("WCHAR", MAX_32), CONSTANT("WINT_MIN", "0U"), CONSTANT("WINT_MAX", UNSIGNED_MAX_32),
    CONSTANT("SIZE_MAX", UNSIGNED_MAX_64),
    TYPES("int_least8", 8), TYPES("int_least16", 16), TYPES("int_least32", 32),
    TYPES("int_least64", 64), TYPES("int_fast8", 8), TYPES("int_fast16", 64),
    TYPES("int_fast32", 64), TYPES("int_fast64", 64), TYPES("intptr", 64), TYPES("intmax", 64),

    /* <limits.h> */
    CONSTANT("CHAR_BIT", "8"), CONSTANT("MB_LEN_MAX", "16"), SIGNED_LIMITS("SCHAR", MAX_8),
    LIMITS("CHAR", 8), LIMITS("SHRT", 16), LIMITS("INT", 32), LIMITS("LONG", 64),
    SIGNED_LIMITS("LLONG", MAX_64 "L"), CONSTANT("ULLONG_MAX", UNSIGNED_MAX_64 "L"),

    /* <stddef.h>, <stdbool.h>, <stdalign.h> and the byte order */
    TYPE("size_t", "uint64_t"), TYPE("ptrdiff_t", "int64_t"), TYPE("wchar_t", "int32_t"),
    TYPE("bool", "_Bool"), CONSTANT("NULL", "0"), CONSTANT("true", "1"), CONSTANT("false", "0"),
    CONSTANT("__bool_true_false_are_defined", "1"),
    CONSTANT("__alignas_is_defined", "1"), CONSTANT("__alignof_is_defined", "1"),
    CONSTANT("__BYTE_ORDER__", "1234"), CONSTANT("__FLOAT_WORD_ORDER__", "1234"),
    CONSTANT("__ORDER_LITTLE_ENDIAN__", "1234"), CONSTANT("__ORDER_BIG_ENDIAN__", "4321"),
    CONSTANT("__ORDER_PDP_ENDIAN__", "3412"),

    /* <float.h> */
    CONSTANT("FLT_RADIX", "2"), CONSTANT("FLT_ROUNDS", "1"), CONSTANT("FLT_EVAL_METHOD", "0"),
    CONSTANT("DECIMAL_DIG", "17"),
    CONSTANT("FLT_MANT_DIG", "24"), CONSTANT("FLT_DIG", "6"), CONSTANT("FLT_DECIMAL_DIG", "9"),
    CONSTANT("FLT_MIN_EXP", "(-125)"), CONSTANT("FLT_MAX_EXP", "128"),
    CONSTANT("FLT_MIN_10_EXP", "(-37)"), CONSTANT("FLT_MAX_10_EXP", "38"),
    CONSTANT("FLT_EPSILON", "0x1p-23F"), CONSTANT("FLT_MIN", "0x1p-126F"),
    CONSTANT("FLT_MAX", "0x1.fffffep127F"), CONSTANT("FLT_TRUE_MIN", "0x1p-149F"),
    CONSTANT("FLT_HAS_SUBNORM", "1"), CONSTANT("DBL_MANT_DIG", "53"), CONSTANT("DBL_DIG", "15"),
    CONSTANT("DBL_DECIMAL_DIG", "17"), CONSTANT("DBL_MIN_EXP", "(-1021)"),
    CONSTANT("DBL_MAX_EXP", "1024"), CONSTANT("DBL_MIN_10_EXP", "(-307)"),
    CONSTANT("DBL_MAX_10_EXP", "308"), CONSTANT("DBL_EPSILON", "0x1p-52"),
    CONSTANT("DBL_MIN", "0x1p-1022"), CONSTANT("DBL_MAX", "0x1.fffffffffffffp1023"),
    CONSTANT("DBL_TRUE_MIN", "0x1p-1074"), CONSTANT("DBL_HAS_SUBNORM", "1"),

    /* <math.h>. Every dialect defines INFINITY and NAN. */
    TYPE("float_t", "float"), TYPE("double_t", "double"), CONSTANT("INFINITY", "INFINITY"),
    CONSTANT("NAN", "NAN"), CONSTANT("HUGE_VALF", "INFINITY"),
    CONSTANT("HUGE_VAL", "((double)INFINITY)"), CONSTANT("FP_NAN", "0"),
    CONSTANT("FP_INFINITE", "1"), CONSTANT("FP_ZERO", "2"), CONSTANT("FP_SUBNORMAL", "3"),
    CONSTANT("FP_NORMAL", "4"), CONSTANT("FP_ILOGB0", "(-2147483647 - 1)"),
    CONSTANT("FP_ILOGBNAN", "(-2147483647 - 1)"), CONSTANT("MATH_ERRNO", "1"),
    CONSTANT("MATH_ERREXCEPT", "2"), CONSTANT("math_errhandling", "0"),
    CONSTANT("M_E", "2.718281828459045"), CONSTANT("M_LOG2E", "1.4426950408889634"),
    CONSTANT("M_LOG10E", "0.4342944819032518"), CONSTANT("M_LN2", "0.6931471805599453"),
    CONSTANT("M_LN10", "2.302585092994046"), CONSTANT("M_PI", "3.141592653589793"),
    CONSTANT("M_PI_2", "1.5707963267948966"), CONSTANT("M_PI_4", "0.7853981633974483"),
    CONSTANT("M_1_PI", "0.3183098861837907"), CONSTANT("M_2_PI", "0.6366197723675814"),
    CONSTANT("M_2_SQRTPI", "1.1283791670955126"), CONSTANT("M_SQRT2", "1.4142135623730951"),
    CONSTANT("M_SQRT1_2", "0.7071067811865476"),
};

static const builtin maths[] = {
    MATHS("acos", "rr"), MATHS("asin", "rr"), MATHS("atan", "rr"), MATHS("cos", "rr"),
    MATHS("sin", "rr"), MATHS("tan", "rr"), MATHS("acosh", "rr"), MATHS("asinh", "rr"),
    MATHS("atanh", "rr"), MATHS("cosh", "rr"), MATHS("sinh", "rr"), MATHS("tanh", "rr"),
    MATHS("exp", "rr"), MATHS("exp2", "rr"), MATHS("expm1", "rr"), MATHS("log", "rr"),
    MATHS("log10", "rr"), MATHS("log1p", "rr"), MATHS("log2", "rr"), MATHS("logb", "rr"),
    MATHS("cbrt", "rr"), MATHS("sqrt", "rr"), MATHS("erf", "rr"),
    MATHS("erfc", "rr"), MATHS("lgamma", "rr"), MATHS("tgamma", "rr"), MATHS("ceil", "rr"),
    MATHS("floor", "rr"), MATHS("round", "rr"), MATHS("trunc", "rr"),
    MATHS("atan2", "rrr"), MATHS("hypot", "rrr"), MATHS("pow", "rrr"), MATHS("fmod", "rrr"),
    MATHS("remainder", "rrr"), MATHS("copysign", "rrr"), MATHS("nextafter", "rrr"),
    MATHS("fdim", "rrr"), MATHS("nan", "rs"),
    {.name = "fabs", .kind = BUILTIN_MATHS, .detail = "rr", .operation = OPERATION_CLAMP},
    {.name = "ldexp", .kind = BUILTIN_MATHS, .detail = "rri", .operation = OPERATION_LINEAR},
    {.name = "fmin", .kind = BUILTIN_MATHS, .detail = "rrr", .operation = OPERATION_MIN},
    {.name = "fmax", .kind = BUILTIN_MATHS, .detail = "rrr", .operation = OPERATION_MAX},
    {.name = "fma", .kind = BUILTIN_MATHS, .detail = "rrrr", .operation = OPERATION_FMA},
    DEFINED("rint", "rr", "return ~;"),
    DEFINED("nearbyint", "rr", "return ~;"),
    DEFINED("lrint", "lr", "return (long)~;"),
    DEFINED("llrint", "lr", "return (long)~;"),
    DEFINED("lround", "lr", "return (long)round$(a);"),
    DEFINED("llround", "lr", "return (long)round$(a);"),
    DEFINED("scalbn", "rri", "return ldexp$(a, b);"),
    DEFINED("scalbln", "rrl", "return ldexp$(a, b < -9999 ? -9999 : b > 9999 ? 9999 : (int)b);"),
    DEFINED("ilogb", "ir", "return a != a || a == 0 ? -2147483647 - 1 : ilogb$(a);"),
    DEFINED("frexp", "rrI", "int e = 0; const @ f = frexp$(a, &e); *b = e; return f;"),
    DEFINED("modf", "rrR", "@ whole; const @ f = modf$(a, &whole); *b = whole; return f;"),
    DEFINED("remquo", "rrrI", "int q = 0; const @ r = remquo$(a, b, &q); *c = q % 8; return r;"),
    DEFINED("nexttoward", "rrd", "return a == b || b != b ? (@)b : "
                                 "nextafter$(a, b > a ? (@)INFINITY : -(@)INFINITY);"),
    DEFINED("isnan", "ir", "return a != a;"),
    DEFINED("isinf", "ir", "return fabs$(a) == (@)INFINITY;"),
    DEFINED("isfinite", "ir", "return fabs$(a) < (@)INFINITY;"),
    DEFINED("isnormal", "ir", "return fabs$(a) < (@)INFINITY && "
                              "fabs$(a) >= ldexp$((@)1, sizeof a == 4 ? -126 : -1022);"),
    DEFINED("fpclassify", "ir", "return a != a ? 0 : fabs$(a) == (@)INFINITY ? 1 : a == 0 ? 2 : "
                                "fabs$(a) < ldexp$((@)1, sizeof a == 4 ? -126 : -1022) ? 3 : 4;"),
    DEFINED("signbit", "ir", "return (int)(tn_@_bits(a) >> (8 * sizeof a - 1));"),
    DEFINED("isgreater", "irr", "return a > b;"),
    DEFINED("isgreaterequal", "irr", "return a >= b;"),
    DEFINED("isless", "irr", "return a < b;"),
    DEFINED("islessequal", "irr", "return a <= b;"),
    DEFINED("islessgreater", "irr", "return a < b || a > b;"),
    DEFINED("isunordered", "irr", "return a != a || b != b;"),
};

static const builtin other_functions[] = {
    OWN("abs", ABS, CLAMP), OWN("labs", LONG_ABS, CLAMP), OWN("llabs", LONG_ABS, CLAMP),
    OWN("imaxabs", LONG_ABS, CLAMP), OWN("memcpy", MEMORY, OTHER), OWN("memset", MEMORY, OTHER),
    OWN("__builtin_memcpy", MEMORY, OTHER), OWN("__builtin_memset", MEMORY, OTHER),
    OWN("tn_add", GENERIC, ADD), OWN("tn_sub", GENERIC, SUBTRACT), OWN("tn_mul", GENERIC, MULTIPLY),
    OWN("tn_div", GENERIC, DIVIDE), OWN("tn_min", GENERIC, MIN), OWN("tn_max", GENERIC, MAX),
    OWN("tn_fma", GENERIC, FMA), OWN("tn_neg", GENERIC, LINEAR), OWN("tn_conj", GENERIC, LINEAR),
    OWN("tn_sqrt", GENERIC, OTHER), OWN("tn_exp", GENERIC, OTHER), OWN("tn_log", GENERIC, OTHER),
    OWN("tn_sin", GENERIC, OTHER), OWN("tn_cos", GENERIC, OTHER), OWN("tn_pow", GENERIC, OTHER),
    OWN("tn_real", REAL_PART, LINEAR), OWN("tn_imag", REAL_PART, LINEAR),
    OWN("tn_abs", REAL_PART, CLAMP), OWN("tn_abs2", REAL_PART, OTHER), FIXED("tn_isnan", "int32_t"),
    FIXED("tn_make_c64", "tn_c64"), FIXED("tn_make_c128", "tn_c128"),
    FIXED("tn_float_bits", "uint32_t"), FIXED("tn_double_bits", "uint64_t"),
    FIXED("tn_float_from_bits", "float"), FIXED("tn_double_from_bits", "double"),
    FIXED("tn_await_inputs", "void"), OWN("tn_atomic_add", ATOMIC, ADD),
    OWN("tn_atomic_cas", ATOMIC, OTHER), OWN("tn_reduce_sum", REDUCE, ADD),
    OWN("tn_reduce_min", REDUCE, MIN), OWN("tn_reduce_max", REDUCE, MAX),
    OWN("tn_barrier", BARRIER, OTHER), OWN("tn_result_set", RESULT_SET, OTHER),
    OWN("tn_result_raise", RESULT_SET, OTHER), OWN("tn_assert_", ASSERT, OTHER),
    OWN("tn_printf", PRINT, OTHER),

    /* <tenon/kernel/cooperation.h> */
    OWN("TN_GROUP_SIZE", GROUP_SIZE, OTHER), COLLECTIVE("sum", "s"), COLLECTIVE("min", "r"),
    COLLECTIVE("max", "r"), COLLECTIVE("reduce", "vc"), COLLECTIVE("any", "t"), COLLECTIVE("all", "t"),
    COLLECTIVE("broadcast", "vi"), COLLECTIVE("inclusive_sum", "S"), COLLECTIVE("exclusive_sum", "S"),
    COLLECTIVE("inclusive_scan", "Vc"), COLLECTIVE("exclusive_scan", "Vce"),

    /* <tenon/kernel/functions.h> */
    TAKING("tn_rsqrt", GENERIC, OTHER, "f"), TAKING("tn_sincos", SINCOS, OTHER, "fFF"),
    BIT_COUNT("tn_popcount"), BIT_COUNT("tn_clz"), BIT_COUNT("tn_ctz"),
    TAKING("tn_mul_hi", GENERIC, OTHER, "ww"), TAKING("tn_atomic_exchange", ATOMIC, OTHER, "Nr"),
    TAKING("tn_atomic_min", ATOMIC, MIN, "Nr"), TAKING("tn_atomic_max", ATOMIC, MAX, "Nr"),
    TAKING("tn_atomic_and", ATOMIC, MASK, "Wr"), TAKING("tn_atomic_or", ATOMIC, MASK, "Wr"),
    TAKING("tn_atomic_xor", ATOMIC, XOR, "Wr"),
    WIDE("tn_load2", LOAD, "pm", 2), WIDE("tn_load4", LOAD, "pm", 4),
    WIDE("tn_store2", STORE, "mp", 2), WIDE("tn_store4", STORE, "mp", 4),
    TAKING("tn_belongs_to_visit_", OWNERSHIP, OTHER, "p"),
    TAKING("TN_UNROLL", UNROLL, OTHER, ""), TAKING("TN_UNROLL_BY", UNROLL, OTHER, "w"),
};

#define STDINT_H                                                                             \
    "#define INT8_C(n) n\n#define INT16_C(n) n\n#define INT32_C(n) n\n"                      \
    "#define UINT8_C(n) n\n#define UINT16_C(n) n\n#define UINT32_C(n) n##U\n"                \
    "#define INT64_C(n) n##L\n#define UINT64_C(n) n##UL\n"                                   \
    "#define INTMAX_C(n) n##L\n#define UINTMAX_C(n) n##UL\n"
#define STDDEF_H "#define offsetof(type, member) __builtin_offsetof(type, member)\n"
#define KERNEL_H                                                                             \
    "#define TN_TRANSLATED_ 1\n#define tn_assert(...) tn_assert_((__VA_ARGS__), #__VA_ARGS__)\n" \
    "#define TN_LANES(k, n, width) "                                                          \
    "for (int64_t tn_lanes_ = (n), tn_width_ = (width), k = 0; k < tn_lanes_; ++k)\n"

static const char *const headers[][2] = {
    {"tenon/kernel.h", STDINT_H STDDEF_H KERNEL_H},
    {"stdint.h", STDINT_H}, {"inttypes.h", STDINT_H}, {"stddef.h", STDDEF_H},
    {"assert.h", "#define static_assert _Static_assert\n"},
    {"stdalign.h", "#define alignas _Alignas\n#define alignof _Alignof\n"},
    {"stdnoreturn.h", "#define noreturn _Noreturn\n"},
    {"iso646.h", "#define and &&\n#define and_eq &=\n#define bitand &\n#define bitor |\n"
                 "#define compl ~\n#define not !\n#define not_eq !=\n#define or ||\n"
                 "#define or_eq |=\n#define xor ^\n#define xor_eq ^=\n"},
    {"float.h", ""}, {"limits.h", ""}, {"math.h", ""}, {"stdbool.h", ""}, {"stdlib.h", ""},
    {"string.h", ""}, {"tgmath.h", ""},
};

/* clang-format on */

#define FIND(table, name, length) find(table, sizeof(table) / sizeof *(table), name, length)

static const builtin *find(const builtin *table, size_t count, const char *name, size_t length)
{
    for (const builtin *it = table; it < table + count; ++it) {
        if (*it->name == *name && strncmp(it->name, name, length) == 0 && !it->name[length])
            return it;
    }
    return NULL;
}

static const builtin *look_up(const word *name)
{
    const builtin *found = FIND(other_functions, name->text, name->length);
    found = found ? found : FIND(maths, name->text, name->length);
    found = found ? found : FIND(constants_and_types, name->text, name->length);
    if (found || !strchr("fl", name->text[name->length - 1]))
        return found;
    return FIND(maths, name->text, name->length - 1);
}

const builtin *builtin_of(word *name)
{
    if (!name->was_looked_up && name->code == CODE_NAME)
        name->builtin = look_up(name);
    name->was_looked_up = true;
    return name->builtin;
}

char builtin_suffix(const word *name)
{
    return name->text[strlen(name->builtin->name)];
}

const char *builtin_header(const char *name)
{
    for (size_t i = 0; i < sizeof headers / sizeof *headers; ++i) {
        if (strcmp(headers[i][0], name) == 0)
            return headers[i][1];
    }
    return NULL;
}
