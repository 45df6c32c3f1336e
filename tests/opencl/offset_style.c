/* The generator's "offset" style, on text such as a preprocessor gives. */
#include "lang/rewrite/opencl_c.h"
#include "support/support.h"

#include <string.h>

static text image;

static tenon_status rewrite(const char *source)
{
    text_release(&image);
    return opencl_c_rewrite(source, &(manifest){0}, &image);
}

static void assert_in_order(const char *first, const char *second)
{
    assert_contains(image.data, first);
    assert_contains(strstr(image.data, first), second);
}

static void a_pointer_without_its_address_space_is_named_with_its_line(void **state)
{
    (void)state;
    assert_fails(rewrite("# 7 \"user.c\" 2\n\n__kernel void k(int n, float *weights) {}"),
                 TENON_ERROR_COMPILE, "user.c:8: error:", "\"weights\"", "TN_GLOBAL");
}

static void a_shared_array_in_a_helper_is_refused(void **state)
{
    (void)state;
    assert_fails(rewrite("# 1 \"user.c\"\nvoid helper(void)\n{\nTN_SHARED int a[2];\n}"),
                 TENON_ERROR_COMPILE, "user.c:3: error:", "TN_LOCAL");
}

static void broken_sources_are_refused(void **state)
{
    (void)state;
    assert_fails(rewrite("int a; }"), TENON_ERROR_COMPILE, "closes nothing");
    assert_fails(rewrite("__kernel void k(int n) { {"), TENON_ERROR_COMPILE, "inside a bracket");
    assert_fails(rewrite("__kernel void k(int n);"), TENON_ERROR_COMPILE, "body");
    assert_fails(rewrite("__kernel"), TENON_ERROR_COMPILE, "body");
}

static void a_shared_array_moves_before_its_whole_statement(void **state)
{
    (void)state;
    assert_ok(rewrite("__kernel void k(int n) { enum { N = 2 }; if (n) n = 1; else "
                      "{ TN_SHARED int a[N]; a[0] = s.a + p->a; } a = 3; }"));
    assert_in_order("enum { N = 2 };", "__local int tn_moved_1_a[N];");
    assert_in_order("__local int", "if (n) n = 1; else");
    assert_in_order("tn_moved_1_a[0] = s.a + p->a;", "} a = 3;");
}

static void literals_are_left_alone(void **state)
{
    (void)state;
    assert_ok(rewrite("#pragma tenon rename half\nint half = f('}', \"\\\" half TN_SHARED {\");"));
    assert_contains(image.data, "int tn_own_half = f('}', \"\\\" half TN_SHARED {\");");
}

static void lines_keep_their_places(void **state)
{
    (void)state;
    assert_ok(rewrite("# 40 \"a b.h\" 1 3\nint a;\n\nint b;\n# 9 \"user.c\" 2\nint c;\n"));
    assert_string_equal(strstr(image.data, "\n#line"),
                        "\n#line 40 \"a b.h\"\nint a;\n\nint b;\n#line 9 \"user.c\"\nint c;\n");
}

static void omitting_follows_what_depends_on_a_word(void **state)
{
    (void)state;
    assert_ok(rewrite("#pragma tenon omit double\n"
                      "typedef double real; const real one = 1, two = 2; int kept;\n"
                      "static __attribute__((unused)) int twice(int x) { return two * x; }\n"
                      "__kernel void k(int n) { twice(n); } __kernel void other(int n) { kept; }"));
    assert_null(strstr(image.data, "real"));
    assert_null(strstr(image.data, "twice"));
    assert_in_order("int kept;", "typedef int tn_omitted_k;");
    assert_contains(image.data, "__kernel void other(");
}

/* Under the sanitizers this finds any read outside the tokens. */
static void shuffled_fragments_are_rewritten_or_refused(void **state)
{
    (void)state;
    static const char *const fragments[] = {"__kernel ",
                                            "k",
                                            "(",
                                            ")",
                                            "{",
                                            "}",
                                            ";",
                                            ",",
                                            "*",
                                            "=",
                                            " TN_SHARED ",
                                            "\"",
                                            "\\",
                                            "\n#",
                                            "\n",
                                            " __global ",
                                            " tn_result_a b",
                                            " double ",
                                            " const ",
                                            "[",
                                            "]",
                                            "-",
                                            ">"};
    uint64_t seed = 3;
    for (int round = 0; round < 20000; ++round) {
        text source = {0};
        text_add(&source, "#pragma tenon omit double\n%s", round % 2 ? "__kernel k(a){" : "");
        for (uint64_t left = support_random(&seed) % 12; left > 0; --left)
            text_add(&source, "%s", fragments[support_random(&seed) % COUNT_OF(fragments)]);
        text_add(&source, "%s", round % 2 ? "}" : "");
        const tenon_status status = rewrite(text_string(&source));
        assert_true(status == TENON_OK || status == TENON_ERROR_COMPILE);
        text_release(&source);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pointer_without_its_address_space_is_named_with_its_line),
        cmocka_unit_test(a_shared_array_in_a_helper_is_refused),
        cmocka_unit_test(broken_sources_are_refused),
        cmocka_unit_test(a_shared_array_moves_before_its_whole_statement),
        cmocka_unit_test(literals_are_left_alone),
        cmocka_unit_test(lines_keep_their_places),
        cmocka_unit_test(omitting_follows_what_depends_on_a_word),
        cmocka_unit_test(shuffled_fragments_are_rewritten_or_refused),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    text_release(&image);
    return failed;
}
