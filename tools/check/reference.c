#include "reference.h"

#include "kernels/shared.h"

#include <float.h>
#include <math.h>

/* The real bounds are those that OpenCL allows a device, the loosest of any backend's. */
const reference_rule reference_rules[] = {
    {"add", CHECK_ADD, 3, 0.5, 0.5, false},   {"sub", CHECK_SUB, 3, 0.5, 0.5, false},
    {"mul", CHECK_MUL, 3, 0.5, 2.5, true},    {"div", CHECK_DIV, 3, 2.5, 8, true},
    {"fma", CHECK_FMA, 2, 0.5, 2, true},      {"pow", CHECK_POW, 3, 16, 16, true},
    {"neg", CHECK_NEG, 1, 0, 0, false},       {"conj", CHECK_CONJ, 1, 0, 0, false},
    {"real", CHECK_REAL, 1, 0, 0, false},     {"imag", CHECK_IMAG, 1, 0, 0, false},
    {"isnan", CHECK_ISNAN, 1, 0, 0, false},   {"min", CHECK_MIN, 1, 0, 0, false},
    {"max", CHECK_MAX, 1, 0, 0, false},       {"abs", CHECK_ABS, 1, 0, 4, false},
    {"abs2", CHECK_ABS2, 1, 0.5, 1.5, false}, {"sqrt", CHECK_SQRT, 1, 3, 8, false},
    {"exp", CHECK_EXP, 1, 3, 10, false},      {"log", CHECK_LOG, 1, 3, 8, false},
    {"sin", CHECK_SIN, 1, 4, 10, false},      {"cos", CHECK_COS, 1, 4, 10, false},
};

const size_t reference_rule_count = CHECK_COUNT(reference_rules);

/* clang-format off */
static long double real_value(int operation, long double a, long double b, long double c)
{
    switch (operation) {
    case CHECK_ADD: return a + b;
    case CHECK_SUB: return a - b;
    case CHECK_MUL: return a * b;
    case CHECK_DIV: return a / b;
    case CHECK_FMA: return fmal(a, b, c);
    case CHECK_POW: return powl(a, b);
    case CHECK_NEG: return -a;
    case CHECK_IMAG: return 0;
    case CHECK_ISNAN: return isnan(a) != 0;
    case CHECK_MIN: return isunordered(a, b) ? NAN : fminl(a, b);
    case CHECK_MAX: return isunordered(a, b) ? NAN : fmaxl(a, b);
    case CHECK_ABS: return fabsl(a);
    case CHECK_ABS2: return a * a;
    case CHECK_SQRT: return sqrtl(a);
    case CHECK_EXP: return expl(a);
    case CHECK_LOG: return logl(a);
    case CHECK_SIN: return sinl(a);
    case CHECK_COS: return cosl(a);
    default: return a;
    }
}

static number complex_value(int operation, number a, number b, number c)
{
    switch (operation) {
    case CHECK_ADD: return a + b;
    case CHECK_SUB: return a - b;
    case CHECK_MUL: return a * b;
    case CHECK_DIV: return a / b;
    case CHECK_FMA: return a * b + c;
    case CHECK_POW: return cpowl(a, b);
    case CHECK_NEG: return -a;
    case CHECK_CONJ: return conjl(a);
    case CHECK_IMAG: return cimagl(a);
    case CHECK_ISNAN: return isunordered(creall(a), cimagl(a)) != 0;
    case CHECK_ABS: return cabsl(a);
    case CHECK_ABS2: return creall(a) * creall(a) + cimagl(a) * cimagl(a);
    case CHECK_SQRT: return csqrtl(a);
    case CHECK_EXP: return cexpl(a);
    case CHECK_LOG: return clogl(a);
    case CHECK_SIN: return csinl(a);
    case CHECK_COS: return ccosl(a);
    default: return real_value(operation, creall(a), creall(b), creall(c));
    }
}
/* clang-format on */

static reference_sample as_used(reference_sample sample)
{
    if (sample.form == CHECK_REAL_FIRST)
        sample.a = creall(sample.a);
    if (sample.form == CHECK_REAL_SECOND)
        sample.b = creall(sample.b);
    return sample;
}

number reference_value(const reference_rule *rule, reference_sample sample)
{
    sample = as_used(sample);
    if (number_is_complex(sample.type))
        return complex_value(rule->operation, sample.a, sample.b, sample.c);
    return real_value(rule->operation, creall(sample.a), creall(sample.b), creall(sample.c));
}

typedef struct format {
    int digits;
    long double least_ulp, largest;
} format;

static long double ulp_of(long double value, format format)
{
    const long double ulp = value == 0 ? 0 : ldexpl(1, ilogbl(value) - format.digits + 1);
    return ulp > format.least_ulp ? ulp : format.least_ulp;
}

/* All that overflows counts as the largest number, so either is right at the very edge. */
static long double part_error(long double found, long double exact, format format)
{
    if (isnan(found) || isnan(exact))
        return isnan(found) && isnan(exact) ? 0 : INFINITY;
    found = fmaxl(-format.largest, fminl(found, format.largest));
    exact = fmaxl(-format.largest, fminl(exact, format.largest));
    return fabsl(found - exact) / ulp_of(exact, format);
}

static long double modulus_error(int operation, reference_sample sample, number found, number exact,
                                 format format)
{
    long double modulus = cabsl(exact), condition = 1;
    if (operation == CHECK_FMA)
        modulus = cabsl(sample.a * sample.b) + cabsl(sample.c);
    if (operation == CHECK_POW)
        condition += cabsl(sample.b * clogl(sample.a));
    if (!(modulus < format.largest) || !(condition < ldexpl(1, format.digits - 8)))
        return 0;
    const long double error = cabsl(found - exact) / ulp_of(modulus, format) / condition;
    return isnan(error) ? INFINITY : error;
}

static format format_of(tenon_type type, bool flushes)
{
    const format single = {FLT_MANT_DIG, flushes ? 2 * FLT_MIN : FLT_TRUE_MIN, FLT_MAX};
    const format twice = {DBL_MANT_DIG, flushes ? 2 * DBL_MIN : DBL_TRUE_MIN, DBL_MAX};
    return number_is_single(type) ? single : twice;
}

double reference_real_error(tenon_type type, long double found, long double exact)
{
    return (double)part_error(found, exact, format_of(type, false));
}

double reference_error(const reference_rule *rule, reference_sample sample, number found,
                       bool flushes)
{
    const format format = format_of(sample.type, flushes);
    const number exact = reference_value(rule, sample);
    if (rule->by_modulus && number_is_complex(sample.type))
        return (double)modulus_error(rule->operation, as_used(sample), found, exact, format);
    return (double)fmaxl(part_error(creall(found), creall(exact), format),
                         part_error(cimagl(found), cimagl(exact), format));
}
