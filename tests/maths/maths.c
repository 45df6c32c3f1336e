/* The cpu backend's maths functions are accurate, give the same bits wherever an argument stands in
 * a launch, and let loops be vectorised. The argument is a tag; by default it is the device's. */
#include "functions.h"
#include "samples.h"

#include "compile/fixture.h"

#include <stdio.h>
#include <tgmath.h>

enum {
    SAMPLES = 20000,
    SPLIT_SAMPLES = 2400, /* the special values, and some of each kind */
    LONGEST_PIECE = 70    /* more than clang's four vectors of 16 floats */
};

static const char *tag;
static const format *real;
static const char *report; /* the compiler's, of the loops that it has vectorised */
static sample samples[SAMPLES];

static bool uses_clang(void)
{
    const char *compiler = getenv("TENON_CC");
    char said[1024];
    assert_int_equal(support_run(LIST(compiler ? compiler : "cc", "--version"), said, sizeof said),
                     0);
    return strstr(said, "clang");
}

static int compile_for(const format *chosen)
{
    static char path[4096];
    char define[32], option[sizeof path + 32];
    real = chosen;
    report = path;
    (void)snprintf(path, sizeof path, "%s/report", support_folder());
    (void)snprintf(define, sizeof define, "real=%s", real->name);
    (void)snprintf(option, sizeof option, "%s=%s",
                   uses_clang() ? "-foptimization-record-file" : "-fopt-info-vec-optimized", path);
    char *source = functions_source();
    setenv("TENON_CACHE_DIR", support_folder(), 1);
    assert_ok(compile(source, OPTIONS(.name = "kernels", .arch = tag, .defines = LIST(define),
                                      .compiler_options = LIST(option))));
    free(source);
    samples_draw(real, samples, SAMPLES);
    return 0;
}

static int compile_for_float(void **state)
{
    return (void)state, compile_for(&float_format);
}

static int compile_for_double(void **state)
{
    return (void)state, compile_for(&double_format);
}

typedef union values {
    float floats[SAMPLES];
    double doubles[SAMPLES];
} values;

static long double value_at(const values *all, size_t i)
{
    return real->type == TENON_F32 ? all->floats[i] : all->doubles[i];
}

static tenon_buffer upload(const sample *given, int64_t count, bool second)
{
    static values host;
    for (int64_t i = 0; i < count; ++i) {
        const long double value = second ? given[i].b : given[i].a;
        if (real->type == TENON_F32)
            host.floats[i] = (float)value;
        else
            host.doubles[i] = (double)value;
    }
    return support_upload(tenon_device_stream(device), "values", real->type, count, &host);
}

/* Runs a kernel of function f on the samples, with a launch for every `piece` of them. */
static void apply(const char *kind, size_t f, const sample *given, int64_t count, int64_t piece,
                  values *results)
{
    char name[32];
    (void)snprintf(name, sizeof name, "%s_%zu", kind, f);
    tenon_kernel *kernel = support_kernel(module, name);
    tenon_stream *stream = tenon_device_stream(device);
    const tenon_buffer whole[] = {upload(given, count, false), upload(given, count, true),
                                  upload(given, count, false)};
    for (int64_t first = 0; first < count; first += piece) {
        const int64_t n = count - first < piece ? count - first : piece;
        tenon_buffer parts[3];
        for (int i = 0; i < 3; ++i)
            assert_ok(tenon_buffer_slice(whole[i], first, n, &parts[i]));
        assert_ok(TENON_LAUNCH(stream, kernel, tenon_items(n), n, parts[0], parts[1], parts[2]));
    }
    assert_ok(tenon_download(stream, results, whole[2], count * tenon_type_size(real->type)));
    for (int i = 0; i < 3; ++i)
        assert_ok(tenon_free(stream, whole[i]));
}

/* Below x86-64-v3, only the functions that round once or not at all are the backend's. */
static bool has_own_functions(void)
{
    const char *level = tag ? tag : tenon_device_describe(device)->arch;
    return strcmp(level, "x86-64") != 0 && strcmp(level, "x86-64-v2") != 0;
}

static void errors_stay_within_their_bounds(void **state)
{
    (void)state;
    static values found;
    for (size_t f = 0; f < function_count; ++f) {
        if (functions[f].ulps >= 1 && !has_own_functions())
            continue;
        apply("loop", f, samples, SAMPLES, SAMPLES, &found);
        for (size_t i = 0; i < SAMPLES; ++i) {
            const long double exact = functions[f].exact(samples[i].a, samples[i].b);
            const double error = format_error(real, value_at(&found, i), exact);
            if (error > functions[f].ulps)
                fail_msg("with a = %La and b = %La, %s is %La, %g ulps from %La", samples[i].a,
                         samples[i].b, functions[f].expression, value_at(&found, i), error, exact);
        }
    }
}

static void expect_same_bits(size_t f, const sample *given, size_t count, const values *one,
                             const values *other)
{
    const size_t size = tenon_type_size(real->type);
    for (size_t i = 0; i < count; ++i) {
        /* The caller's own arithmetic may pass on either of two NaNs. */
        if (isinf(functions[f].ulps) && isnan(value_at(one, i)) && isnan(value_at(other, i)))
            continue;
        if (memcmp((const char *)one + i * size, (const char *)other + i * size, size) != 0)
            fail_msg("with a = %La and b = %La, %s is both %La and %La", given[i].a, given[i].b,
                     functions[f].expression, value_at(one, i), value_at(other, i));
    }
}

static void every_split_of_a_range_gives_the_same_bits(void **state)
{
    (void)state;
    static values whole, split;
    for (size_t f = 0; f < function_count; ++f) {
        apply("loop", f, samples, SPLIT_SAMPLES, SPLIT_SAMPLES, &whole);
        for (int64_t piece = 1; piece <= LONGEST_PIECE; ++piece) {
            apply("loop", f, samples, SPLIT_SAMPLES, piece, &split);
            expect_same_bits(f, samples, SPLIT_SAMPLES, &whole, &split);
        }
    }
}

static void constant_arguments_give_the_same_bits(void **state)
{
    (void)state;
    if (!has_own_functions())
        skip();
    static values computed, folded;
    const sample given = {FOLDED_A, FOLDED_B};
    for (size_t f = 0; f < function_count; ++f) {
        apply("loop", f, &given, 1, 1, &computed);
        apply("folded", f, &given, 1, 1, &folded);
        expect_same_bits(f, &given, 1, &computed, &folded);
    }
}

static void the_sanitizer_gives_the_same_bits(void **state)
{
    (void)state;
    tenon_device *devices[] = {device, NULL};
    if (tag || !has_own_functions() || tenon_device_open("sanitizer", &devices[1]) != TENON_OK)
        skip();
    tenon_module *modules[] = {module, NULL};
    char define[32], *source = functions_source();
    (void)snprintf(define, sizeof define, "real=%s", real->name);
    assert_ok(
        tenon_module_compile(devices[1], source, OPTIONS(.defines = LIST(define)), &modules[1]));
    free(source);
    static values found[2];
    for (size_t f = 0; f < function_count; ++f) {
        for (int which = 1; which >= 0; --which) {
            device = devices[which];
            module = modules[which];
            apply("loop", f, samples, SPLIT_SAMPLES, SPLIT_SAMPLES, &found[which]);
        }
        /* The sanitizer does not fuse the caller's own arithmetic. */
        if (!isinf(functions[f].ulps))
            expect_same_bits(f, samples, SPLIT_SAMPLES, &found[0], &found[1]);
    }
    assert_ok(tenon_device_close(devices[1]));
}

static void expect_exactly(const char *expression, long double a, long double b, long double exact)
{
    static values found;
    if (format_round(real, a) != a || format_round(real, exact) != exact)
        return;
    size_t f = 0;
    while (strcmp(functions[f].expression, expression) != 0)
        ++f;
    apply("loop", f, &(sample){a, b}, 1, 1, &found);
    if (value_at(&found, 0) != exact)
        fail_msg("with a = %Lg and b = %Lg, %s is %La, not %La", a, b, expression,
                 value_at(&found, 0), exact);
}

/* Programs count on these, as in (int)pow(10, digits) and 4 * atan(1). */
static void familiar_values_are_exact(void **state)
{
    (void)state;
    if (!has_own_functions())
        skip();
    for (int base = 2; base < 100; ++base) {
        long double power = 1;
        for (int n = 0; power < 0x1p60L; ++n) {
            expect_exactly("pow(a, b)", -base, n, n % 2 ? -power : power);
            if (base == 10)
                expect_exactly("log10(a)", power, 0, n);
            power *= base;
        }
        expect_exactly("pow(a, b)", base * base, 0.5, base);
        expect_exactly("cbrt(a)", base * base * base, 0, base);
        expect_exactly("hypot(a, b)", 3 * base, 4 * base, 5 * base);
    }
    for (int n = real->least_exponent; n <= ilogb(real->largest); ++n) {
        expect_exactly("exp2(a)", n, 0, ldexp(1.0L, n));
        expect_exactly("log2(a)", ldexp(1.0L, n), 0, n);
    }
    const long double pi = format_round(real, acos(-1.0L));
    expect_exactly("atan(a)", 1, 0, pi / 4);
    expect_exactly("asin(a)", 1, 0, pi / 2);
    expect_exactly("acos(a)", -1, 0, pi);
    expect_exactly("atan2(a, b)", 0, -1, pi);
    expect_exactly("sin(a)", pi / 2, 0, 1);
    expect_exactly("cos(a)", pi, 0, -1);
    expect_exactly("cos(a)", 0, 0, 1);
    expect_exactly("exp(a)", 0, 0, 1);
    expect_exactly("cosh(a)", 0, 0, 1);
}

/* Under gcc the sine borrows the declaration of scalb, which this source needs for itself. */
static void a_source_keeps_its_own_names(void **state)
{
    (void)state;
    tenon_module *own = NULL;
    assert_ok(tenon_module_compile(
        device,
        PREFIX "double scalb(double, double);\n"
               "TN_KERNEL(k, (TN_GLOBAL double *x))\n"
               "{ TN_FOR(i, 1) x[i] = scalb(x[i], 2) + sin(x[i] - 1.5) + exp(x[i] - 1.5); }\n",
        OPTIONS(.arch = tag), &own));
    double x = 1.5;
    tenon_stream *stream = tenon_device_stream(device);
    const tenon_buffer buffer = support_upload(stream, "x", TENON_F64, 1, &x);
    assert_ok(TENON_LAUNCH(stream, support_kernel(own, "k"), tenon_items(1), buffer));
    assert_ok(tenon_download(stream, &x, buffer, sizeof x));
    assert_true(x == 7);
}

/* gcc writes "kernels:LINE:COLUMN: optimized: loop vectorized". clang writes a record of several
 * lines, in which "Name: Vectorized" comes just before the place. */
static bool is_vectorised(size_t line)
{
    FILE *file = fopen(report, "re");
    assert_non_null(file);
    char by_gcc[32], by_clang[48], text[1024];
    (void)snprintf(by_gcc, sizeof by_gcc, "kernels:%zu:", line);
    (void)snprintf(by_clang, sizeof by_clang, "kernels, Line: %zu,", line);
    bool found = false, follows_name = false;
    while (!found && fgets(text, sizeof text, file)) {
        found = (strstr(text, by_gcc) && strstr(text, "loop vectorized")) ||
                (follows_name && strstr(text, by_clang));
        follows_name = strstr(text, "Name: ") && strstr(text, " Vectorized\n");
    }
    (void)fclose(file);
    return found;
}

static void loops_with_a_call_under_a_branch_are_vectorised(void **state)
{
    (void)state;
    /* With Arm's two lanes, clang finds some of these loops not worth it. */
    if (!has_own_functions() || !strstr(tenon_device_describe(device)->arch, "x86-64"))
        skip();
    /* gcc 14 cannot vectorise the last, whose arguments are constant on one side of a branch. */
    int scalar = 0;
    for (size_t f = 0; f + 1 < function_count; ++f) {
        if (!is_vectorised(f + FIRST_LINE)) {
            print_error("%s is not vectorised\n", functions[f].expression);
            ++scalar;
        }
    }
    assert_int_equal(scalar, 0);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_stay_within_their_bounds),
        cmocka_unit_test(every_split_of_a_range_gives_the_same_bits),
        cmocka_unit_test(constant_arguments_give_the_same_bits),
        cmocka_unit_test(the_sanitizer_gives_the_same_bits),
        cmocka_unit_test(familiar_values_are_exact),
        cmocka_unit_test(loops_with_a_call_under_a_branch_are_vectorised)};
    const struct CMUnitTest untyped[] = {cmocka_unit_test(a_source_keeps_its_own_names)};
    tag = count > 1 ? arguments[1] : NULL;
    setenv("TENON_BACKEND", "cpu", 1);
    device = support_open();
    if (compile(PREFIX KERNEL("probe"), OPTIONS(.arch = tag)) != TENON_OK && tag) {
        (void)printf("skipped: %s\n", tenon_last_error());
        return close_after(0) ? 1 : SUPPORT_SKIPPED;
    }
    return close_after(cmocka_run_group_tests(untyped, NULL, NULL) +
                       cmocka_run_group_tests_name("float", tests, compile_for_float, NULL) +
                       cmocka_run_group_tests_name("double", tests, compile_for_double, NULL));
}
