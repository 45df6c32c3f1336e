#include "parse.h"

#include <stdio.h>

static void the_block_is_laid_out_as_a_struct(void **state)
{
    (void)state;
    typedef struct block {
        int8_t a;
        tn_c128 b;
        uint16_t c;
        tn_c64 d;
        const double *e;
        uint64_t f[4];
        float g;
    } block;
    const tenon_parameter expected[] = {{TENON_PARAMETER_VALUE, offsetof(block, a), 1},
                                        {TENON_PARAMETER_VALUE, offsetof(block, b), 16},
                                        {TENON_PARAMETER_VALUE, offsetof(block, c), 2},
                                        {TENON_PARAMETER_VALUE, offsetof(block, d), 8},
                                        {TENON_PARAMETER_POINTER, offsetof(block, e), 8},
                                        {TENON_PARAMETER_RESULT, offsetof(block, f), 32},
                                        {TENON_PARAMETER_VALUE, offsetof(block, g), 4}};
    const tenon_type types[] = {TENON_I8,  TENON_C128, TENON_U16, TENON_C64,
                                TENON_F64, TENON_U64,  TENON_F32};
    manifest parsed;
    assert_ok(parse("kernel k (int8_t a, tn_c128 b, uint16_t c, tn_c64 d, const double *e, "
                    "tn_result_uint64_t f, float g)",
                    &parsed));
    assert_int_equal(parsed.kernels->parameter_count, COUNT_OF(expected));
    assert_int_equal(parsed.kernels->result_count, 1);
    assert_int_equal(parsed.kernels->block_bytes, sizeof(block));
    for (size_t i = 0; i < COUNT_OF(expected); ++i) {
        const parameter *found = &parsed.kernels->parameters[i];
        assert_memory_equal(&found->layout, &expected[i], sizeof *expected);
        assert_int_equal(found->type, types[i]);
        assert_string_equal(found->name, ((char[]){(char)('a' + i), 0}));
    }
    manifest_release(&parsed);
}

static void qualifiers_have_one_canonical_spelling(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"double const*x", "const double *x"},
        {"__global __const__ double * __restrict__ x", "const double *restrict x"},
        {"const __global float *const __restrict x", "const float *restrict x"},
        {"double *const x", "double *x"},
        {"\tconst  int64_t  n ", "int64_t n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        char line[128];
        snprintf(line, sizeof line, "kernel k(%s)\n", cases[i][0]);
        manifest parsed;
        assert_ok(parse(line, &parsed));
        const parameter *found = parsed.kernels->parameters;
        assert_string_equal(found->declaration, cases[i][1]);
        assert_int_equal(found->is_const, strstr(cases[i][1], "const") != NULL);
        assert_int_equal(found->is_restrict, strstr(cases[i][1], "restrict") != NULL);
        manifest_release(&parsed);
    }
}

static void other_spellings_are_refused_by_parameter(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {"kernel k (double a, int n)", "kernel \"k\": parameter 2, \"int n\"", "int32_t"},
        {"kernel k ()", "kernel \"k\"", "at least one parameter"},
        {"kernel k (void)", "kernel \"k\"", "at least one parameter"},
        {"kernel k (const real *x)", "const real *x", "typedef"},
        {"kernel k (unsigned long n)", "unsigned long n", "uint64_t"},
        {"kernel k (size_t n)", "size_t n", "int64_t"},
        {"kernel k (void *p)", "void *p", "element type"},
        {"kernel k (double _Complex z)", "_Complex z", "tn_c128"},
        {"kernel k (volatile double *x)", "volatile double *x", "leave it out"},
        {"kernel k (double **x)", "double **x", "scalar or a struct"},
        {"kernel k (double x[3])", "double x[3]", "not an array"},
        {"kernel k (double (*f)(double, double))", "(*f)", "out of place"},
        {"kernel k (tn_result_double *r)", "*r", "out of place"},
        {"kernel k (tn_result_int r)", "TN_RESULT(int) r", "int32_t"},
        {"kernel k (double x = 1)", "x = 1", "out of place"},
        {"kernel k (__global double x)", "double x", "only a pointer"},
        {"kernel k (double)", "parameter 1", "a type and a name"},
        {"kernel k (double x,)", "parameter 2", "a type and a name"},
        {"kernel k (double x, float x)", "float x", "same name"},
        {"kernel k (double x)\nkernel k (double x)", "\"k\"", "twice"},
        {"kernel 2k (double x)", "2k", "identifier"},
        {"\nkernel k (double x) y", "line 2", "kernel NAME"},
        {"kernel k (\x1b[2J] x)", "\"?[2J] x\"", "not a type"},
    };
    assert_refusals(cases, COUNT_OF(cases));
}

static void limits_are_exact(void **state)
{
    (void)state;
    assert_ok(parse_repeated("kernel k (int8_t a", ", int8_t p#", 127, ")"));
    assert_fails(parse_repeated("kernel k (int8_t a", ", int8_t p#", 128, ")"),
                 TENON_ERROR_SIGNATURE, "128 parameters");
    assert_ok(parse_repeated("kernel k (int8_t a", ", tn_result_float r#", 8, ")"));
    assert_fails(parse_repeated("kernel k (int8_t a", ", tn_result_float r#", 9, ")"),
                 TENON_ERROR_SIGNATURE, "r8", "8 results");
    const char *large = "struct s (double x[32];)\nkernel k (s a";
    assert_ok(parse_repeated(large, ", s p#", 15, ")"));
    assert_fails(parse_repeated(large, ", s p#", 15, ", int8_t z)"), TENON_ERROR_SIGNATURE,
                 "int8_t z", "4096 bytes");
    assert_ok(parse_repeated(large, ", tn_result_s r#", 1, ")"));
    assert_fails(
        parse_repeated("struct s (int8_t x[257];)\nkernel k (s a", ", tn_result_s r#", 1, ")"),
        TENON_ERROR_SIGNATURE, "r0", "257 bytes");
    assert_ok(parse_repeated("", "kernel k# (float x)\n", 65536, ""));
    assert_fails(parse_repeated("", "kernel k# (float x)\n", 65537, ""), TENON_ERROR_SIGNATURE,
                 "65536 kernels");
}

static void a_manifest_is_written_sorted_and_canonical(void **state)
{
    (void)state;
    manifest parsed;
    assert_ok(
        parse("kernel b (s*p)\r\n\nkernel a_(float f)\nstruct s (float x,y[2];)\nkernel a (s v)",
              &parsed));
    text lines = {0};
    manifest_add_lines(&lines, &parsed);
    assert_string_equal(lines.data, "struct s (float x; float y[2];)\nkernel a (s v)\n"
                                    "kernel a_ (float f)\nkernel b (s *p)\n");
    assert_ptr_equal(manifest_find(&parsed, "b"), &parsed.kernels[2]);
    assert_null(manifest_find(&parsed, "c"));
    text_release(&lines);
    manifest_release(&parsed);
}

static void a_cut_line_is_never_taken_for_a_kernel(void **state)
{
    (void)state;
    static const char line[] = "kernel k (int64_t n, const double *restrict x)";
    for (size_t size = 1; size < strlen(line); ++size) {
        manifest parsed;
        assert_int_equal(parse_start(line, size, &parsed), TENON_ERROR_SIGNATURE);
    }
}

static void a_group_size_is_no_parameter(void **state)
{
    (void)state;
    static const char line[] = "kernel k (int32_t n, tn_messages_, tn_group_size 96)\n";
    static const refusal cases[] = {
        {"kernel k (int32_t n, tn_group_size 0)", "\"k\"", "from 1 to 1024"},
        {"kernel k (int32_t n, tn_group_size 1025)", "\"k\"", "from 1 to 1024"},
        {"kernel k (int32_t n, tn_group_size 8, int32_t m)", "\"k\"", "end the list"},
        {"kernel k (tn_group_size 8)", "\"k\"", "not a type"},
    };
    manifest parsed;
    text written = {0};
    assert_ok(parse(line, &parsed));
    assert_int_equal(parsed.kernels->group_size, 96);
    assert_int_equal(parsed.kernels->parameter_count, 2);
    assert_true(parsed.kernels->has_messages);
    assert_string_equal(parsed.kernels->list, "(int32_t n)");
    manifest_add_lines(&written, &parsed);
    assert_string_equal(text_string(&written), line);
    text_release(&written);
    manifest_release(&parsed);
    assert_refusals(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_block_is_laid_out_as_a_struct),
        cmocka_unit_test(qualifiers_have_one_canonical_spelling),
        cmocka_unit_test(other_spellings_are_refused_by_parameter),
        cmocka_unit_test(limits_are_exact),
        cmocka_unit_test(a_group_size_is_no_parameter),
        cmocka_unit_test(a_manifest_is_written_sorted_and_canonical),
        cmocka_unit_test(a_cut_line_is_never_taken_for_a_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
