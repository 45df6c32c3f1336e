#include "maths.h"

#include "reference.h"

#include "kernels/language.h"

#include <tgmath.h>

typedef struct function {
    const char *expression;
    double ulps; /* 0 if there is one right answer */
} function;

#define EXACT_ROW(expression) {#expression, 0},
#define ROUNDED_ROW(ulps, expression) {#expression, ulps},
static const function functions[] = {CHECK_EXACT_MATHS(EXACT_ROW, modf, nexttoward)
                                         CHECK_ROUNDED_MATHS(ROUNDED_ROW)};

typedef struct operands {
    long double a, b, c, k;
} operands;

#define ANSWER(expression) *answers++ = (expression);
#define BOUNDED_ANSWER(ulps, expression) ANSWER(expression)

static void rounded_answers(long double a, long double b,
                            long double *answers){CHECK_ROUNDED_MATHS(BOUNDED_ANSWER)}

/* Gives an answer for each of `functions`. The exact ones are computed in the device's types. */
#define REFERENCE(name, T, First, Rest, split)             \
    static void name(operands given, long double *answers) \
    {                                                      \
        const First a = (First)given.a;                    \
        const Rest b = (Rest)given.b, c = (Rest)given.c;   \
        const int k = (int)given.k;                        \
        int integer = 0;                                   \
        T whole = 0;                                       \
        CHECK_EXACT_MATHS(ANSWER, split, nexttoward)       \
        rounded_answers(a, b, answers);                    \
    }

REFERENCE(answers_for_floats, float, float, float, modff)
    REFERENCE(answers_for_doubles, double, double, double, modf)
        REFERENCE(answers_for_mixed_types, double, int32_t, float, modf)

            static const struct variant {
    const char *kernel;
    void (*answer)(operands given, long double *answers);
    tenon_type type, rest; /* of the answers, and of b and c */
} variants[] = {
    [MATHS_OF_FLOATS] = {"maths_of_floats", answers_for_floats, TENON_F32, TENON_F32},
    [MATHS_OF_DOUBLES] = {"maths_of_doubles", answers_for_doubles, TENON_F64, TENON_F64},
    [MATHS_OF_MIXED_TYPES] = {"maths_of_mixed_types", answers_for_mixed_types, TENON_F64,
                              TENON_F32},
};

static const long double specials[] = {0.0L, -0.0L, 1, -1, 0.5, -2.5, 3, INFINITY, -INFINITY, NAN};
enum {
    SPECIALS = CHECK_COUNT(specials)
};

static long double rounded_to(tenon_type type, long double value)
{
    return type == TENON_F32 ? (float)value : (double)value;
}

static long double least_normal(tenon_type type)
{
    return type == TENON_F32 ? FLT_MIN : DBL_MIN;
}

/* Of ordinary size, a half or a whole number, anywhere in the range, or subnormal. */
static long double draw(check_run *run, tenon_type type, bool flushes)
{
    const long double unit = number_random(run);
    const int most = type == TENON_F32 ? FLT_MAX_EXP : DBL_MAX_EXP;
    switch (check_random(run) % 8) {
    case 0:
    case 1:
        return unit;
    case 2:
        return round(40 * unit) / 2;
    case 3:
        return ldexp(unit + copysign(1, unit), (int)((most - 3) * number_random(run)));
    case 4:
        return flushes ? unit : unit * least_normal(type);
    default:
        return 30 * unit;
    }
}

/* The first samples are every pair of special values. */
static operands sample(check_run *run, int64_t i, bool flushes)
{
    const struct variant *it = &variants[run->variant];
    operands given = {.k = (int)(40 * number_random(run))};
    const bool is_special = i < SPECIALS * SPECIALS;
    given.a =
        rounded_to(it->type, is_special ? specials[i / SPECIALS] : draw(run, it->type, flushes));
    given.b =
        rounded_to(it->rest, is_special ? specials[i % SPECIALS] : draw(run, it->rest, flushes));
    given.c = rounded_to(it->rest, is_special ? given.a : draw(run, it->rest, flushes));
    if (run->variant == MATHS_OF_MIXED_TYPES)
        given.a = fabs(given.a) < INT32_MAX ? (int32_t)given.a : (int32_t)check_random(run);
    return given;
}

static const void *apply(check_run *run, const operands *samples, int64_t count)
{
    const struct variant *it = &variants[run->variant];
    void *host = check_host(run, 4 * (size_t)count * tenon_type_size(it->type));
    for (int64_t i = 0; i < count; ++i) {
        const long double parts[] = {samples[i].a, samples[i].b, samples[i].c, samples[i].k};
        for (int part = 0; part < 4; ++part)
            number_store(it->type, host, 4 * i + part, parts[part]);
    }
    const tenon_buffer answers =
        check_buffer(run, it->type, (int64_t)CHECK_COUNT(functions) * count, NULL);
    CHECK_LAUNCH(run, check_newer_kernel(run, it->kernel), tenon_items(count), count,
                 check_buffer(run, it->type, 4 * count, host), answers);
    return check_read(run, answers);
}

/* Whether the device flushes subnormal floats to zero, as OpenCL lets it. */
static bool flushes_floats(check_run *run)
{
    const float factors[] = {FLT_MIN, 0.5F, 0};
    const tenon_buffer product = check_buffer(run, TENON_F32, 1, NULL);
    CHECK_LAUNCH(run, check_kernel(run, "apply_float"), tenon_items(1), CHECK_MUL, CHECK_WHOLE,
                 (int64_t)1, check_buffer(run, TENON_F32, 3, factors), product);
    return *(const float *)check_read(run, product) == 0;
}

static bool agrees(const function *it, tenon_type type, long double found, long double exact,
                   bool flushes)
{
    if (isnan(exact) || isnan(found))
        return isnan(exact) && isnan(found);
    if (flushes && exact != 0 && fabs(exact) < FLT_MIN && fabs(found) <= FLT_MIN)
        return true;
    if (it->ulps == 0 || isinf(exact))
        return found == rounded_to(type, exact) && !signbit(found) == !signbit(exact);
    return reference_real_error(type, found, exact) <= it->ulps;
}

void maths_agrees_with_the_c_library(check_run *run)
{
    const struct variant *it = &variants[run->variant];
    const bool flushes = it->rest == TENON_F32 && flushes_floats(run);
    const int64_t count =
        SPECIALS * SPECIALS + (run->effort == CHECK_EXHAUSTIVE ? 50000 : check_size(run, 1000, 10));
    operands *samples = check_host(run, (size_t)count * sizeof *samples);
    for (int64_t i = 0; i < count; ++i)
        samples[i] = sample(run, i, flushes);
    const void *answers = apply(run, samples, count);

    for (int64_t i = 0; i < count; ++i) {
        long double exact[CHECK_COUNT(functions)];
        it->answer(samples[i], exact);
        for (int64_t f = 0; f < (int64_t)CHECK_COUNT(functions); ++f) {
            const long double found = creal(number_load(it->type, answers, f * count + i));
            CHECK_THAT(run, agrees(&functions[f], it->type, found, exact[f], flushes),
                       "with a = %.17Lg, b = %.17Lg, c = %.17Lg and k = %Lg, %s gave %.17Lg, "
                       "expected %.17Lg",
                       samples[i].a, samples[i].b, samples[i].c, samples[i].k,
                       functions[f].expression, found, exact[f]);
        }
    }
}
