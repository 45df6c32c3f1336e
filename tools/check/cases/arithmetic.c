/* The generic functions keep to their stated errors over the whole range, and treat special values
 * as C does. */
#include "reference.h"

#include "kernels/shared.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* The reference is rounded too. */
#define SLACK_ULPS 0.01

/* Triples of operands, on both sides. */
typedef struct operands {
    tenon_type type;
    int64_t count;
    void *host;
    tenon_buffer device;
} operands;

static operands operands_from(check_run *run, const number *values, int64_t count)
{
    const tenon_type type = (tenon_type)run->variant;
    void *host = check_host(run, 3 * (size_t)count * tenon_type_size(type));
    for (int64_t i = 0; i < 3 * count; ++i)
        number_store(type, host, i, values[i]);
    return (operands){type, count, host, check_buffer(run, type, 3 * count, host)};
}

static reference_sample sample_of(const operands *given, int form, int64_t i)
{
    return (reference_sample){given->type, form, number_load(given->type, given->host, 3 * i),
                              number_load(given->type, given->host, 3 * i + 1),
                              number_load(given->type, given->host, 3 * i + 2)};
}

static const void *apply(check_run *run, const operands *given, int operation, int form)
{
    const tenon_buffer results = check_buffer(run, given->type, given->count, NULL);
    CHECK_LAUNCH(run, check_typed_kernel(run, "apply", given->type), tenon_items(given->count),
                 operation, form, given->count, given->device, results);
    return check_read(run, results);
}

static number apply_once(check_run *run, int operation, number a, number b)
{
    const operands given = operands_from(run, (const number[]){a, b, 0}, 1);
    return number_load(given.type, apply(run, &given, operation, CHECK_WHOLE), 0);
}

static _Noreturn void fail_sample(check_run *run, const reference_rule *rule,
                                  reference_sample sample, number found, double error)
{
    const number exact = reference_value(rule, sample);
    check_fail(run,
               "tn_%s (form %d) of (%.17Lg, %.17Lg) and (%.17Lg, %.17Lg) gave (%.17Lg, %.17Lg), "
               "expected (%.17Lg, %.17Lg): %.3g ulps",
               rule->name, sample.form, creall(sample.a), cimagl(sample.a), creall(sample.b),
               cimagl(sample.b), creall(found), cimagl(found), creall(exact), cimagl(exact), error);
}

static double bound_of(const reference_rule *rule, tenon_type type)
{
    return (number_is_complex(type) ? rule->complex_ulps : rule->real_ulps) + SLACK_ULPS;
}

/* Of ordinary size; anywhere; at either end of the range; near the unit circle; near 1; and where
 * exponentials overflow. `least` is the lowest exponent that the device keeps. */
static number draw(check_run *run, uint64_t family, int least, int most)
{
    const long double x = number_random(run), y = number_random(run);
    const long double big_x = x + copysignl(1, x), big_y = y + copysignl(1, y);
    const int span = most - least, first = (int)(check_random(run) % (uint64_t)span),
              second = (int)(check_random(run) % (uint64_t)span);
    switch (family % 7) {
    case 0:
        return number_make(4 * x, 4 * y);
    case 1:
        return number_make(ldexpl(big_x, least + first), ldexpl(big_y, least + second));
    case 2:
        return number_make(ldexpl(big_x, most - 1 - first % 3),
                           ldexpl(big_y, most - 1 - second % 3));
    case 3:
        return number_make(ldexpl(big_x, least + first % 60), ldexpl(big_y, least + second % 60));
    case 4:
        return (1 + ldexpl(y, -first % 70)) * number_make(cosl(4 * x), sinl(4 * x));
    case 5:
        return number_make(1 + ldexpl(x, -first % 40), ldexpl(big_y, -second % 40));
    default: {
        const long double large = 0.71L * most * big_x / (first % 2 ? 1.5L : 1),
                          small = ldexpl(big_y, -(second % -least));
        return family % 2 ? number_make(large, small) : number_make(small, large);
    }
    }
}

static operands draw_operands(check_run *run, bool *flushes)
{
    const bool is_single = number_is_single((tenon_type)run->variant);
    *flushes = apply_once(run, CHECK_MUL, is_single ? FLT_MIN : DBL_MIN, 0.5) == 0;
    const int digits = is_single ? FLT_MANT_DIG : DBL_MANT_DIG,
              most = is_single ? FLT_MAX_EXP : DBL_MAX_EXP;
    const int least = 2 - most - (*flushes ? 0 : digits - 1);
    const int64_t count = run->effort == CHECK_EXHAUSTIVE ? 50000 : check_size(run, 1400, 28);
    number *values = check_host(run, 3 * (size_t)count * sizeof *values);
    for (int64_t i = 0; i < 3 * count; ++i)
        values[i] = draw(run, i % 6 < 4 ? (uint64_t)i / 6 : check_random(run), least, most);
    return operands_from(run, values, count);
}

static void accuracy(check_run *run)
{
    bool flushes;
    const operands given = draw_operands(run, &flushes);
    char worst_of_each[512] = "";
    for (const reference_rule *rule = reference_rules;
         rule < reference_rules + reference_rule_count; ++rule) {
        double worst = 0;
        for (int form = 0; form < (number_is_complex(given.type) ? rule->forms : 1); ++form) {
            const void *results = apply(run, &given, rule->operation, form);
            for (int64_t i = 0; i < given.count; ++i) {
                const reference_sample sample = sample_of(&given, form, i);
                const number found = number_load(given.type, results, i);
                const double error = reference_error(rule, sample, found, flushes);
                if (error > bound_of(rule, given.type))
                    fail_sample(run, rule, sample, found, error);
                worst = fmax(worst, error);
            }
        }
        const size_t length = strlen(worst_of_each);
        if (worst > 0.5 + SLACK_ULPS)
            (void)snprintf(worst_of_each + length, sizeof worst_of_each - length, "%s %.1f, ",
                           rule->name, worst);
    }
    check_note(run, "worst ulps: %sthe rest at most 0.5%s", worst_of_each,
               flushes ? "; subnormals are flushed" : "");
}

static bool same_kind(long double found, long double exact, bool with_sign)
{
    if (isnan(exact))
        return isnan(found);
    return !isnan(found) && !isinf(found) == !isinf(exact) &&
           (!with_sign || !signbit(found) == !signbit(exact));
}

/* C leaves signs open where an angle is not finite or an operand is NaN. Where such an angle also
 * meets infinite growth in a sine or cosine, the dialect gives NaN in both parts. */
static void expect_special(check_run *run, const reference_rule *rule, reference_sample sample,
                           number found)
{
    const int operation = rule->operation;
    const bool is_wave = operation == CHECK_SIN || operation == CHECK_COS;
    const long double angle = is_wave                  ? creall(sample.a)
                              : operation == CHECK_EXP ? cimagl(sample.a)
                                                       : 0;
    if (is_wave && !isfinite(angle) && isinf(cimagl(sample.a)))
        return;
    const bool with_sign = isfinite(angle) && !isunordered(creall(sample.a), cimagl(sample.a)) &&
                           operation != CHECK_MIN && operation != CHECK_MAX;
    const number exact = reference_value(rule, sample);
    const bool sign_is_open = !with_sign && (isinf(creall(exact)) || isinf(cimagl(exact)));
    const double error = sign_is_open ? 0 : reference_error(rule, sample, found, false);
    if (!same_kind(creall(found), creall(exact), with_sign) ||
        !same_kind(cimagl(found), cimagl(exact), with_sign) || error > bound_of(rule, sample.type))
        fail_sample(run, rule, sample, found, error);
}

/* Every pair of these, as the operands of a real function or the parts of a complex one's. */
static void special_values(check_run *run)
{
    static const long double specials[] = {0.0L, -0.0L, 1, -1, 2.5, -2.5, INFINITY, -INFINITY, NAN};
    const size_t kinds = CHECK_COUNT(specials);
    number *values = check_host(run, 3 * kinds * kinds * sizeof *values);
    for (size_t i = 0; i < kinds * kinds; ++i) {
        values[3 * i] = number_make(specials[i / kinds], specials[i % kinds]);
        values[3 * i + 1] = specials[i % kinds];
    }
    const operands given = operands_from(run, values, (int64_t)(kinds * kinds));
    for (const reference_rule *rule = reference_rules;
         rule < reference_rules + reference_rule_count; ++rule) {
        if (rule->by_modulus && number_is_complex(given.type))
            continue;
        const void *results = apply(run, &given, rule->operation, CHECK_WHOLE);
        for (int64_t i = 0; i < given.count; ++i)
            expect_special(run, rule, sample_of(&given, CHECK_WHOLE, i),
                           number_load(given.type, results, i));
    }
}

static void special_quotients_and_powers(check_run *run)
{
    static const struct {
        int operation;
        long double a[2], b[2], result[2];
    } rows[] = {
        {CHECK_DIV, {1, -2}, {0, 0}, {INFINITY, -INFINITY}},
        {CHECK_DIV, {0, 0}, {0, 0}, {NAN, NAN}},
        {CHECK_DIV, {INFINITY, 1}, {1, 1}, {INFINITY, -INFINITY}},
        {CHECK_DIV, {INFINITY, NAN}, {2, 0}, {INFINITY, 0}},
        {CHECK_DIV, {1e30L, 1}, {INFINITY, -INFINITY}, {0, 0}},
        {CHECK_DIV, {INFINITY, 0}, {0, INFINITY}, {NAN, NAN}},
        {CHECK_DIV, {1, 1}, {NAN, 1}, {NAN, NAN}},
        {CHECK_DIV, {0, 0}, {3, 4}, {0, 0}},
        {CHECK_POW, {0, 0}, {0, 0}, {1, 0}},
        {CHECK_POW, {NAN, 1}, {0, 0}, {1, 0}},
        {CHECK_POW, {0, 0}, {2, 0}, {0, 0}},
        {CHECK_POW, {0, 0}, {2, 1}, {0, 0}},
        {CHECK_POW, {0, 0}, {-1, 0}, {INFINITY, 0}},
        {CHECK_POW, {1, 0}, {3, 4}, {1, 0}},
    };
    for (size_t r = 0; r < CHECK_COUNT(rows); ++r) {
        const long double *a = rows[r].a, *b = rows[r].b, *result = rows[r].result;
        const number found =
            apply_once(run, rows[r].operation, number_make(a[0], a[1]), number_make(b[0], b[1]));
        CHECK_THAT(run,
                   isnan(result[0]) ? isnan(creall(found)) && isnan(cimagl(found))
                                    : found == number_make(result[0], result[1]),
                   "(%Lg, %Lg) %c (%Lg, %Lg) gave (%Lg, %Lg), expected (%Lg, %Lg)", a[0], a[1],
                   rows[r].operation == CHECK_DIV ? '/' : '^', b[0], b[1], creall(found),
                   cimagl(found), result[0], result[1]);
    }
}

static void mixed_types(check_run *run)
{
    const int64_t wide = (INT64_C(1) << 40) + 1, bits_of_one_ulp = 0x33000000;
    const int64_t expected[] = {wide - 7, wide, -7,  UINT32_MAX - 1,  -7 * wide, wide / 49, 41,
                                -14,      2,    -14, bits_of_one_ulp, 1,         1};
    const tenon_buffer out = check_buffer(run, TENON_I64, CHECK_COUNT(expected), NULL);
    CHECK_LAUNCH(run, check_kernel(run, "mix_types"), tenon_items(1), -7, wide, UINT32_MAX - 1,
                 0.25F, out);
    check_holds(run, out, expected, "results of mixed operands");
}

static const check_case cases[] = {
    {"float_accuracy", accuracy, TENON_F32, 0},
    {"double_accuracy", accuracy, TENON_F64, CHECK_FP64},
    {"c64_accuracy", accuracy, TENON_C64, 0},
    {"c128_accuracy", accuracy, TENON_C128, CHECK_FP64},
    {"float_special_values", special_values, TENON_F32, 0},
    {"double_special_values", special_values, TENON_F64, CHECK_FP64},
    {"c64_special_values", special_values, TENON_C64, 0},
    {"c128_special_values", special_values, TENON_C128, CHECK_FP64},
    {"c64_special_quotients_and_powers", special_quotients_and_powers, TENON_C64, 0},
    {"c128_special_quotients_and_powers", special_quotients_and_powers, TENON_C128, CHECK_FP64},
    {"mixed_types", mixed_types, 0, 0},
};

CHECK_TOPIC("arithmetic", cases)
