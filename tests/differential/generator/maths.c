/* Calls of <math.h>, with arguments of any type. */
#include "expression.h"
#include "writer.h"

/* The type that <tgmath.h> gives an argument. */
static type generic_type(expression it)
{
    return it.type == F32 ? F32 : F64;
}

/* `rest` follows the generic arguments. One call in four names the float function. */
static expression generic_call(const char *name, const expression *arguments, int count,
                               const char *rest)
{
    type it = F32;
    const char *list = arguments[0].text;
    for (int i = 0; i < count; ++i) {
        it = common_type(it, generic_type(arguments[i]));
        list = i ? text("%s, %s", list, arguments[i].text) : list;
    }
    const bool is_suffixed = one_in(4);
    return primary(text("%s%s(%s%s)", name, is_suffixed ? "f" : "", list, rest),
                   is_suffixed ? F32 : it);
}

/* For where C leaves the sign of a zero open. */
static expression without_negative_zero(expression it)
{
    return (expression){text("%s + 0", it.text), SUM, it.type, it.bits};
}

static expression to_integer(expression it)
{
    if (one_in(4)) {
        const expression normal = primary(text("fabs(%s) + 1", within(it, "1e30").text), F64);
        return (expression){generic_call("ilogb", &normal, 1, "").text, PRIMARY, I32, 11};
    }
    it = within(it, "1e18");
    const char *name = one_word_of("lround|llround|lrint|llrint");
    return (expression){generic_call(name, &it, 1, "").text, PRIMARY, I64, 60};
}

/* C promises only that a true answer is not 0. */
static expression classification(int depth)
{
    const expression a = random_real(depth), b = random_real(0);
    const char *words;
    if (one_in(3))
        words = text("!%s(%s, %s)",
                     one_word_of("isgreater|isgreaterequal|isless|islessequal|islessgreater|"
                                 "isunordered"),
                     a.text, b.text);
    else if (one_in(4))
        words = text("!signbit(%s)", within(a, "INFINITY").text);
    else if (one_in(4))
        words = text("(fpclassify(%s) == %s)", a.text,
                     one_word_of("FP_NAN|FP_INFINITE|FP_ZERO|FP_SUBNORMAL|FP_NORMAL"));
    else
        words = text("!%s(%s)", one_word_of("isnan|isinf|isfinite|isnormal"), a.text);
    return (expression){words, PREFIX, I32, 1};
}

static expression absolute(expression it)
{
    const type result = promoted(it.type);
    if (is_unsigned(result))
        return it;
    if (is_floating(result))
        return primary(text("abs(%s)", it.text), result);
    if (it.bits >= value_bits(result))
        it = reduced(it, 30);
    if (one_in(3))
        return (expression){text("%s(%s)", one_word_of("labs|llabs"), it.text), PRIMARY, I64,
                            it.bits};
    return (expression){text("abs(%s)", it.text), PRIMARY, result, it.bits};
}

static expression call_of_two(expression *both)
{
    switch (below(6)) {
    case 0:
        return without_negative_zero(generic_call(one_word_of("fmin|fmax"), both, 2, ""));
    case 1:
        both[1] = within(both[1], "INFINITY");
        return generic_call("copysign", both, 2, "");
    case 2:
        return without_negative_zero(
            primary(text("%s(%s, %s)", one_word_of("tn_min|tn_max"), both[0].text, both[1].text),
                    common_type(both[0].type, both[1].type)));
    default:
        return generic_call(one_word_of("fmod|remainder|fdim|nextafter"), both, 2, "");
    }
}

expression exact_call(int depth)
{
    expression arguments[3] = {random_expression(depth)};
    arguments[1] = random_expression(below(depth + 1));
    switch (below(12)) {
    case 0:
        return to_integer(arguments[0]);
    case 1:
        return classification(depth);
    case 2:
    case 3:
        return absolute(arguments[0]);
    case 4:
        arguments[2] = random_expression(0);
        return generic_call("fma", arguments, 3, "");
    case 5: {
        const char *power = text(", %s", reduced(random_integer(depth), 4).text);
        return generic_call(one_word_of("ldexp|scalbn|scalbln"), arguments, 1, power);
    }
    case 6:
    case 7:
    case 8:
        return call_of_two(arguments);
    default:
        if (arguments[0].type != F32 && one_in(4))
            return primary(text("sqrt(fabs(%s))", arguments[0].text), F64);
        return generic_call(one_word_of("fabs|floor|ceil|trunc|round|rint|nearbyint|logb"),
                            arguments, 1, "");
    }
}

expression inexact_operation(int depth, int *ulps)
{
    /* The errors that OpenCL allows. */
    static const struct {
        const char *names;
        int count, ulps;
    } functions[] = {
        {"sqrt|exp|exp2|expm1|log|log2|log10|log1p|cbrt", 1, 3},
        {"sin|cos|asin|acos|sinh|cosh|asinh|acosh", 1, 4},
        {"tan|atan|tanh|atanh", 1, 5},
        {"erf|erfc|tgamma", 1, 16},
        {"hypot|atan2", 2, 6},
        {"pow", 2, 16},
    };
    expression arguments[2];
    for (int i = 0; i < 2; ++i) {
        const expression it = random_expression(depth);
        arguments[i] = is_floating(it.type) ? within(it, "30") : reduced(it, 3);
    }
    if (one_in(8)) {
        *ulps = 3;
        const expression divisor = random_real(depth);
        return primary(text("(%s / %s)", operand(arguments[0], PREFIX), operand(divisor, PREFIX)),
                       common_type(arguments[0].type, divisor.type));
    }
    const int which = below((int)COUNT_OF(functions));
    *ulps = functions[which].ulps;
    return generic_call(one_word_of(functions[which].names), arguments, functions[which].count, "");
}
