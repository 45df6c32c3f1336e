/* The core's preprocessor. What each source should give is what gcc -E gives. */
#include "lang/preprocessor/preprocessor.h"
#include "support/support.h"

#include <string.h>

static char result[1024];

/* Leaves in `result` the text without line markers, with one blank for each run of white space. */
static tenon_status run(const char *source)
{
    static const tenon_header headers[] = {{"once.h", "_Pragma(\"once\") once\n"},
                                           {"open.h", "#if 1\n"}};
    text output = {0};
    const tenon_status status = preprocess(source, headers, COUNT_OF(headers), &output);
    char *to = result;
    for (const char *at = text_string(&output); *at && to < result + sizeof result - 1; ++at) {
        if (strncmp(at, "\n#line ", 7) == 0)
            at = strchr(at + 1, '\n') - 1;
        else if (*at != '\n' && *at != ' ')
            *to++ = *at;
        else if (to > result && to[-1] != ' ')
            *to++ = ' ';
    }
    to[to > result ? -1 : 0] = '\0';
    text_release(&output);
    return status;
}

static void macros_expand_as_in_c(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"#define a a b\n#define b a\na b", "a a a b"},
        {"#define f(x) x * g\n#define g(x) f(x)\nf(2)(9)", "2 * 9 * g"},
        {"#define f(x) (x)\nf f\n(f(1)) f(f)(2)", "f ( (1) ) (f)(2)"},
        {"#define s(x) #x\n#define t(x) s(x)\n#define n 4\ns(n) t(n) s( a  \"\\n\"/**/'\"' ) s()",
         "\"n\" \"4\" \"a \\\"\\\\n\\\" '\\\"'\" \"\""},
        {"#define e\n#define s(x) #x\n#define t(x) s(x)\nt((e int,a e,e b))", "\"( int,a , b)\""},
        {"#define p(a,b,c) a##b##c\n#define xy 5\np(x,,y) p(,,) p(1,e,+) p(<,<,=)", "5 1e+ <<="},
        {"#define v(a,...) a(__VA_ARGS__) #__VA_ARGS__\nv(f,1,(2,3)) v(g)",
         "f(1,(2,3)) \"1,(2,3)\" g() \"\""},
        {"#define v(a,b...) f(a,##b)\nv(1) v(1,2)", "f(1) f(1,2)"},
        {"#define o(a,...) f(a __VA_OPT__(, (__VA_ARGS__)))\no(1) o(1,2)", "f(1 ) f(1, (2))"},
        {"#define a 1\n#pragma push_macro(\"a\")\n#undef a\na\n#pragma pop_macro(\"a\")\na", "a 1"},
        {"%:define d(x) %:x\nd(<:)", "\"<:\""},
        {"#define u(...) __VA_ARGS__\n#define call(m,l) m l\ncall(u,(a,b))", "a,b"},
        {"#define m -\n#define z() 1\n-m z()z()", "- - 1 1"},
        {"#define lo\\\nng 1 /*\n*/ + \\ \n2\nlong __LINE__ // \\\nhidden\n\"/*\"",
         "1 + 2 5 \"/*\""},
        {"#line 40 \"a.c\"\n__LINE__ __FILE__ __COUNTER__ __COUNTER__", "40 \"a.c\" 0 1"},
        {"#define a 1\n#undef a\n#define f (x)\na f", "a (x)"},
        {"#define p _Pragma(\"unroll \\\"1\\\"\") for\n{ p }", "{ #pragma unroll \"1\" for }"},
        {"#include \"once.h\"\n#include <once.h>\n", "once"},
        {"#if 0\n#if 1\na\n#else\n#bad don't\n#endif\n#elif 1\nb\n#elif 1/0\n#else\nc\n#endif",
         "b"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); ++i) {
        assert_ok(run(rows[i][0]));
        assert_string_equal(result, rows[i][1]);
    }
}

static void conditions_follow_the_arithmetic_of_c(void **state)
{
    (void)state;
    static const char *const truths[] = {
        "1 + 2 * 3 == 7 && 10 - 4 - 3 == 3 && (1 | 6 & 3 ^ 1) == 3",
        "-1 < 0 && -1 > 0u && (1 ? -1 : 0u) > 0 && 0xffffffffffffffff > 0 && 2 >= 2 && 2 <= 2",
        "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && 1L << 40 == 0x10000000000",
        "010 == 8 && 0b11 == 3 && ~0 == -1 && !5 == 0 && +1 != 2",
        "'a' == 97 && '\\n' == 10 && '\\x41' == '\\101'",
        "(1 || 1 / 0) && !(0 && 1 / 0) && (0 ? 1 / 0 : 1)",
        "defined ONE && defined(ONE) && !defined TWO && TWO == 0 && ONE && defined __LINE__",
        "__STDC_VERSION__ == 201112L",
    };
    for (size_t i = 0; i < COUNT_OF(truths); ++i) {
        text source = {0};
        text_add(&source, "#define ONE 1\n#if %s\nyes\n#endif\n#if !(%s)\nno\n#endif\n", truths[i],
                 truths[i]);
        assert_ok(run(source.data));
        assert_string_equal(result, "yes");
        text_release(&source);
    }
}

static void faults_name_their_line(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"\n#error stop  here", "source:2: error: #error stop here"},
        {"\n#if 1\n", "source:2: error: this #if has no #endif"},
        {"#include \"open.h\"\n#endif", "has no #endif"},
        {"#endif", "has no #if"},
        {"#if 0\n#else\n#else\n#endif", "follows an #else"},
        {"#if 1 +\n#endif", "ends too soon"},
        {"#if 1.5\n#endif", "cannot hold 1.5"},
        {"#if 1 % 0\n#endif", "divides by zero"},
        {"#define f(a) a\n\nf(1,2)", "source:3: error: the macro f takes 1 arguments, not 2"},
        {"#define f(a) a\nf(1", "do not end"},
        {"#define f(a,a)", "a name of its own"},
        {"#define f(a) #b", "not followed by a parameter"},
        {"#define f a ##", "either end"},
        {"#define f + ## -\nf", "does not give one token"},
        {"#define 1", "identifier"},
        {"#include <stdio.h>", "cannot find the header <stdio.h>"},
        {"#incude <a>", "#incude is no directive"},
        {"a\n/* b\n", "source:2: error: a comment does not end"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); ++i)
        assert_fails(run(rows[i][0]), TENON_ERROR_COMPILE, rows[i][1]);

    char deep[1024] = "#if ";
    memset(deep + strlen(deep), '(', 1000);
    assert_fails(run(deep), TENON_ERROR_COMPILE, "nested more than");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(macros_expand_as_in_c),
        cmocka_unit_test(conditions_follow_the_arithmetic_of_c),
        cmocka_unit_test(faults_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
